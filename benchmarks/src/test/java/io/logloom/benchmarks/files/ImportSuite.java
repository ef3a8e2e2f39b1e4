package io.logloom.benchmarks.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.Figure;
import io.logloom.benchmarks.Meter;
import io.logloom.benchmarks.Shape;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.Table;
import io.logloom.core.Json;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** From log files to Kafka, by the CPU time of the command's whole process, start-up included. */
public final class ImportSuite implements Suite {
  private static final int UNUSUAL_EVENTS = 200_000;
  private static final int EVENTS_A_CONTAINER = 100;
  private static final Duration GLANCE = Duration.ofMillis(200);

  @Override
  public void run(Bench bench) throws Exception {
    LogFiles corpus = LogFiles.plain(bench.corpus(), bench.newDirectory("corpus"));
    try (RunningSandbox sandbox = RunningSandbox.start(bench.newDirectory("sandbox"))) {
      Trials trials = new Trials(sandbox, bench);
      Table table =
          bench
              .compare("The corpus's log files")
              .cold()
              .row("`logloom import`", () -> trials.imported(corpus))
              .row("`logloom agent`, catching up", () -> trials.followed(corpus));
      if (Meter.isInstalled("zstd")) {
        table.row("`zstd -3`", () -> compressed(corpus, bench.newDirectory("zstd")));
      } else {
        table.skip("zstd", "it is not installed");
      }
      table.print();
      LogFiles small = LogFiles.plain(bench.corpus().first(100), bench.newDirectory("small"));
      bench.list("Start-up").cold().row("100 events", () -> trials.imported(small)).print();
      if (bench.large()) {
        otherInputs(bench.once(), corpus, trials).print();
      }
    }
  }

  private static Table otherInputs(Bench bench, LogFiles corpus, Trials trials) throws IOException {
    Corpus part = bench.corpus().first(UNUSUAL_EVENTS);
    String events = "%,d events: ".formatted(part.size());
    Map<String, LogFiles> inputs = new LinkedHashMap<>();
    inputs.put(events + "plain", LogFiles.plain(part, bench.newDirectory("plain")));
    inputs.put(events + "gzip", LogFiles.gzipped(part, bench.newDirectory("gzip")));
    inputs.put(events + "JSON lines", LogFiles.jsonLines(part, bench.newDirectory("json")));
    for (Shape shape : List.of(Shape.STACK_TRACES, Shape.NON_LATIN)) {
      inputs.put(events + shape, LogFiles.plain(part.as(shape), bench.newDirectory("shaped")));
    }
    LogFiles containers =
        LogFiles.ofContainers(part, EVENTS_A_CONTAINER, bench.newDirectory("containers"));
    inputs.put(events + "%,d containers' logs".formatted(containers.files().size()), containers);
    inputs.put("Ten times the corpus", corpus.times(10, bench.newDirectory("tenfold")));

    Table table = bench.list("Other files, imported once").cold();
    inputs.forEach((name, logs) -> table.row(name, () -> trials.imported(logs)));
    return table;
  }

  private static List<Figure> compressed(LogFiles logs, Path directory) throws IOException {
    Duration cpu =
        Meter.command(
                Product.packaged(),
                "zstd",
                "-3",
                "-qr",
                logs.directory(),
                "--output-dir-flat",
                directory)
            .cpu();
    assertThat(new LogFiles(directory, logs.events()).files()).hasSameSizeAs(logs.files());
    return List.of(Figure.millis("CPU", cpu));
  }

  /** Each sends to a namespace of its own, so that nothing is taken for a resend. */
  private static final class Trials {
    private final RunningSandbox sandbox;
    private final Bench bench;
    private int count;

    Trials(RunningSandbox sandbox, Bench bench) {
      this.sandbox = sandbox;
      this.bench = bench;
    }

    List<Figure> imported(LogFiles logs) throws IOException {
      String namespace = "trial" + ++count;
      Path script = Product.HOME.resolve("bin/logloom");
      CompletableFuture<Meter.Finished> command =
          CompletableFuture.supplyAsync(
              () ->
                  Meter.command(
                      sandbox.logloom(),
                      script,
                      "import",
                      logs.directory(),
                      "--namespace",
                      namespace));
      AtomicLong peak = new AtomicLong();
      Product.eventually()
          .pollInterval(GLANCE)
          .ignoreExceptionsInstanceOf(IOException.class) // The process has just ended.
          .until(
              () -> {
                peak.accumulateAndGet(peakMemoryOf(namespace), Math::max);
                return command.isDone();
              });
      Duration cpu = command.join().cpu();
      assertThat(eventsIn(namespace)).isEqualTo(logs.events());
      return figures(cpu, peak.get());
    }

    List<Figure> followed(LogFiles logs) throws IOException {
      String namespace = "trial" + ++count;
      Path state = bench.newDirectory("state");
      try (Command agent =
          sandbox
              .logloom()
              .start("agent", logs.directory(), "--namespace", namespace, "--state", state)) {
        Product.eventually().until(() -> eventsIn(namespace) == logs.events());
        return figures(
            agent.process().info().totalCpuDuration().orElseThrow(),
            Product.peakMemory(agent.process().pid()).orElseThrow());
      }
    }

    private long eventsIn(String namespace) throws IOException {
      String answer = sandbox.fetch("/v3/search/count?since=all&timeout=0&target=" + namespace);
      return Json.MAPPER.readTree(answer).path("count").asLong();
    }

    /** Of the processes that this one has started with that argument. */
    private static long peakMemoryOf(String argument) throws IOException {
      long peak = 0;
      for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
        if (process.info().commandLine().orElse("").endsWith(" " + argument)) {
          peak = Math.max(peak, Product.peakMemory(process.pid()).orElse(0));
        }
      }
      return peak;
    }

    private static List<Figure> figures(Duration cpu, long peakMemory) {
      return List.of(Figure.millis("CPU", cpu), Figure.cost("peak memory, MiB", peakMemory));
    }
  }
}
