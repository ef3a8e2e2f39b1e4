package io.logloom.benchmarks.reading;

import static io.logloom.benchmarks.reading.Requests.search;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableMap;
import com.google.common.math.Quantiles;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.core.settings.KafkaSettings;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first search of a master that has just said that it serves, with the store in HDFS. */
public final class FirstSearchSuite implements Suite {
  private static final Pattern SERVING = Pattern.compile("is serving at (\\S+)\n");
  private static final int LATER_SEARCHES = 21;

  /** A master process. Its savers go on when it ends. */
  private record Master(Command command, Requests requests) implements AutoCloseable {
    static Master start(Product logloom) {
      Command command = logloom.start("master", "run");
      Product.eventually()
          .pollInterval(Duration.ofMillis(10))
          .until(() -> SERVING.matcher(command.outSoFar()).find() || !command.process().isAlive());
      Matcher serving = SERVING.matcher(command.outSoFar());
      assertThat(serving.find()).as(() -> command.await().toString()).isTrue();
      return new Master(command, new Requests(serving.group(1), command.process(), "benchmark"));
    }

    @Override
    public void close() {
      command.close();
    }
  }

  @Override
  public void run(SuiteContext context) throws Exception {
    try (RunningSandbox cluster =
        RunningSandbox.start(context.newDirectory("sandbox"), "--yarn", "--no-master")) {
      Product logloom =
          Product.packaged()
              .with("LOGLOOM_CONF_DIR", cluster.directory().resolve("conf"))
              .with("HADOOP_CONF_DIR", cluster.directory().resolve("conf"))
              .with("LOGLOOM_LOG_DIR", context.newDirectory("logs"));
      Corpus corpus = context.corpus();
      ResultTable table =
          context.list("A new master, with %,d events in HDFS".formatted(corpus.size())).cold();
      try (Master master = Master.start(logloom);
          Kafka kafka = new Kafka(cluster.settings().get(KafkaSettings.BROKERS))) {
        new CorpusPublisher(kafka, corpus, CorpusPublisher.EVENTS_A_RECORD).publish(1);
        master.requests().post("/v3/flush");
        for (var search : searchesOf(corpus).entrySet()) {
          // This warms up the client and the cluster, which a master's restart leaves running.
          search.getValue().apply(master.requests()).run();
          table.row(search.getKey(), first(logloom, search.getValue()));
        }
      }
      table.print();
    }
  }

  private static Map<String, Function<Requests, ResultTable.Trial>> searchesOf(Corpus corpus) {
    long rare = count(corpus, Corpus.RARE_WORD);
    long broken = count(corpus, "Connection broken");
    return ImmutableMap.of(
        "The newest 100 events", to -> to.lines(search("", ""), 100),
        "A rare word", to -> to.lines(search("", Corpus.RARE_WORD), rare),
        "Count of a phrase",
            to -> to.number(search("/count", "\"Connection broken\""), "count", broken),
        "Counts by level and time",
            to -> to.number(search("/histogram", ""), "total", corpus.size()),
        "The top values of all fields",
            to -> to.number(search("/top", ""), "total", corpus.size()));
  }

  /** Starts a master for this one search, and repeats the search once that master is idle. */
  private static ResultTable.Trial first(
      Product logloom, Function<Requests, ResultTable.Trial> search) {
    return () -> {
      Stopwatch start = Stopwatch.createStarted();
      try (Master master = Master.start(logloom)) {
        start.stop();
        ResultTable.Trial trial = search.apply(master.requests());
        double first = trial.run().get(0).value();
        Timing.awaitIdle(List.of(master.command().process()));
        double[] later = new double[LATER_SEARCHES];
        for (int i = 0; i < later.length; i++) {
          later[i] = trial.run().get(0).value();
        }
        return List.of(
            Measurement.millis("start", start.elapsed()),
            Measurement.cost("first, ms", first),
            Measurement.cost("later, ms", Quantiles.median().compute(later)));
      }
    };
  }

  private static long count(Corpus corpus, String text) {
    return corpus.lines().stream().filter(line -> line.message().contains(text)).count();
  }
}
