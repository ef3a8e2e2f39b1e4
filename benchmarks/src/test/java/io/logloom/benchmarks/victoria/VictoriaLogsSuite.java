package io.logloom.benchmarks.victoria;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.core.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.function.Function;

/** Many short jobs over HTTP, and then questions to the servers as that load has left them. */
public final class VictoriaLogsSuite implements Suite {
  @Override
  public void run(SuiteContext context) throws Exception {
    for (int copies : context.large() ? List.of(5, 50) : List.of(5)) {
      ShortJobs jobs = new ShortJobs(context.corpus(), copies, System.currentTimeMillis());
      for (boolean inHdfs : List.of(false, true)) {
        try (Server logloom = new LogloomServer(context.newDirectory("sandbox"), inHdfs);
            Server peer =
                Timing.isInstalled(VictoriaLogsServer.PROGRAM)
                    ? new VictoriaLogsServer(context.newDirectory("victoria"))
                    : null) {
          String title =
              "%,d events of %,d jobs, %s"
                  .formatted(jobs.events(), ShortJobs.JOBS, inHdfs ? "HDFS" : "local disk");
          compare(
                  context.once().compare(title).cold(),
                  logloom,
                  peer,
                  side -> () -> side.load(jobs))
              .printByFigure(false);
          String histogram = logloom.get(Questions.histogram().path());
          Rounds rounds =
              new Rounds(jobs, Json.MAPPER.readTree(histogram).path("interval").asLong());
          compare(context.compare(title), logloom, peer, rounds::of).printByFigure(true);
          compare(
                  context.once().compare(title).cold(),
                  logloom,
                  peer,
                  side -> () -> side.footprint(jobs))
              .printByFigure(false);
        }
      }
    }
  }

  private static ResultTable compare(
      ResultTable table, Server logloom, Server peer, Function<Server, ResultTable.Trial> trial) {
    table.row("Logloom", trial.apply(logloom));
    return peer == null
        ? table.skip("VictoriaLogs", VictoriaLogsServer.PROGRAM + " is not installed")
        : table.row("VictoriaLogs, local disk", trial.apply(peer));
  }

  /** Asks all questions in each round, of another block and job, and compares the answers. */
  private static final class Rounds {
    private final ShortJobs jobs;
    private final long interval;

    /** By Logloom's path, as the first server to be asked gave them. */
    private final Map<String, List<String>> answers = new HashMap<>();

    Rounds(ShortJobs jobs, long interval) {
      this.jobs = jobs;
      this.interval = interval;
    }

    ResultTable.Trial of(Server server) {
      PrimitiveIterator.OfDouble shares = new Random(17).doubles(0, 0.99).iterator();
      return () -> {
        double share = shares.nextDouble();
        String application = ShortJobs.application((long) (share * ShortJobs.JOBS));
        List<Measurement> times = new ArrayList<>();
        for (Question question : Questions.of(jobs.blockAfter(share), application, interval)) {
          times.add(ask(server, question));
        }
        return times;
      };
    }

    private Measurement ask(Server server, Question question) throws Exception {
      Question.Request request = server.requestOf(question);
      Stopwatch time = Stopwatch.createStarted();
      String body = server.get(request.path());
      time.stop();
      List<JsonNode> answer =
          Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(body).readAll();
      assertThat(answer)
          .as("%s is complete", question.name())
          .noneMatch(line -> line.has("notice") || !line.path("notices").isEmpty());
      List<String> facts = request.factsIn(answer);
      assertThat(facts.isEmpty())
          .as("%s finds nothing", question.name())
          .isEqualTo(question.name().equals(Questions.ABSENT));
      assertThat(facts)
          .as(question.name())
          .isEqualTo(answers.computeIfAbsent(question.logloom().path(), path -> facts));
      return Measurement.millis(question.name(), time.elapsed());
    }
  }
}
