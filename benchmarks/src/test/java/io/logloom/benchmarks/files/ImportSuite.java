package io.logloom.benchmarks.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.InputShape;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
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
  public void run(SuiteContext context) throws Exception {
    LogFiles corpus = LogFiles.plain(context.corpus(), context.newDirectory("corpus"));
    try (RunningSandbox sandbox = RunningSandbox.start(context.newDirectory("sandbox"))) {
      Trials trials = new Trials(sandbox, context);
      ResultTable table =
          context
              .compare("The corpus's log files")
              .cold()
              .row("`logloom import`", () -> trials.imported(corpus))
              .row("`logloom agent`, catching up", () -> trials.followed(corpus));
      if (Timing.isInstalled("zstd")) {
        table.row("`zstd -3`", () -> compressed(corpus, context.newDirectory("zstd")));
      } else {
        table.skip("zstd", "it is not installed");
      }
      table.print();
      LogFiles small = LogFiles.plain(context.corpus().first(100), context.newDirectory("small"));
      context.list("Start-up").cold().row("100 events", () -> trials.imported(small)).print();
      if (context.large()) {
        otherInputs(context.once(), corpus, trials).print();
      }
    }
  }

  private static ResultTable otherInputs(SuiteContext context, LogFiles corpus, Trials trials)
      throws IOException {
    Corpus part = context.corpus().first(UNUSUAL_EVENTS);
    String events = "%,d events: ".formatted(part.size());
    Map<String, LogFiles> inputs = new LinkedHashMap<>();
    inputs.put(events + "plain", LogFiles.plain(part, context.newDirectory("plain")));
    inputs.put(events + "gzip", LogFiles.gzipped(part, context.newDirectory("gzip")));
    inputs.put(events + "JSON lines", LogFiles.jsonLines(part, context.newDirectory("json")));
    for (InputShape shape : List.of(InputShape.STACK_TRACES, InputShape.NON_LATIN)) {
      inputs.put(events + shape, LogFiles.plain(part.as(shape), context.newDirectory("shaped")));
    }
    LogFiles containers =
        LogFiles.ofContainers(part, EVENTS_A_CONTAINER, context.newDirectory("containers"));
    inputs.put(events + "%,d containers' logs".formatted(containers.files().size()), containers);
    inputs.put("Ten times the corpus", corpus.times(10, context.newDirectory("tenfold")));

    ResultTable table = context.list("Other files, imported once").cold();
    inputs.forEach((name, logs) -> table.row(name, () -> trials.imported(logs)));
    return table;
  }

  private static List<Measurement> compressed(LogFiles logs, Path directory) throws IOException {
    Duration cpu =
        Timing.command(
                Product.packaged(),
                "zstd",
                "-3",
                "-qr",
                logs.directory(),
                "--output-dir-flat",
                directory)
            .cpu();
    assertThat(new LogFiles(directory, logs.events()).files()).hasSameSizeAs(logs.files());
    return List.of(Measurement.millis("CPU", cpu));
  }

  /** Each sends to a namespace of its own, so that nothing is taken for a resend. */
  private static final class Trials {
    private final RunningSandbox sandbox;
    private final SuiteContext context;
    private int count;

    Trials(RunningSandbox sandbox, SuiteContext context) {
      this.sandbox = sandbox;
      this.context = context;
    }

    List<Measurement> imported(LogFiles logs) throws IOException {
      String namespace = "trial" + ++count;
      Path script = Product.HOME.resolve("bin/logloom");
      CompletableFuture<Timing.Finished> command =
          CompletableFuture.supplyAsync(
              () ->
                  Timing.command(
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

    List<Measurement> followed(LogFiles logs) throws IOException {
      String namespace = "trial" + ++count;
      Path state = context.newDirectory("state");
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

    private static List<Measurement> figures(Duration cpu, long peakMemory) {
      return List.of(
          Measurement.millis("CPU", cpu), Measurement.cost("peak memory, MiB", peakMemory));
    }
  }
}
