package io.logloom.benchmarks.appender;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** The Python and Bash clients, through a collector, by the CPU time of a script's whole life. */
final class Scripts {
  private static final String PYTHON =
      """
      import logging, sys, logloom
      logging.basicConfig(level=logging.INFO, handlers=[logloom.LogloomHandler(flush_seconds=60)])
      for line in open(sys.argv[1], encoding="utf-8"):
          logging.info(line.rstrip())
      """;
  private static final String PIPE = "source \"$CLIENTS/bash/logloom.sh\"; logloom_pipe <\"$0\"";
  private static final String CALLS =
      "source \"$CLIENTS/bash/logloom.sh\"; while read -r line; do logloom_info \"$line\"; done <\"$0\"";

  private final SuiteContext context;
  private final RunningSandbox sandbox;
  private final ResultTable table;

  private Scripts(SuiteContext context, RunningSandbox sandbox) {
    this.context = context;
    this.sandbox = sandbox;
    this.table = context.list("Scripts").cold();
  }

  static void measure(SuiteContext context) throws Exception {
    try (RunningSandbox sandbox = RunningSandbox.start(context.newDirectory("sandbox"))) {
      Scripts scripts = new Scripts(context, sandbox);
      scripts.row("Python's handler", 30_000, "python3", "-B", "-c", PYTHON);
      scripts.row("Bash, logloom_pipe", 3_000, "bash", "-c", PIPE);
      scripts.row("Bash, logloom_info", 30, "bash", "-c", CALLS);
      scripts.table.print();
    }
  }

  private void row(String name, int size, Object... script) throws Exception {
    List<String> messages =
        context.corpus().first(size).lines().stream().map(CorpusEvent::message).toList();
    Path file = Files.write(context.newDirectory("script").resolve("messages"), messages);
    Path clients = Product.HOME.resolve("clients");
    table.row(
        "%s: %,d events".formatted(name, messages.size()),
        () -> {
          String program = UUID.randomUUID().toString();
          Product environment =
              sandbox
                  .logloom()
                  .with("LOGLOOM_PROGRAM", program)
                  .with("PYTHONPATH", clients.resolve("python"))
                  .with("CLIENTS", clients);
          Timing.Finished finished =
              Timing.command(environment, ObjectArrays.concat(script, (Object) file));
          assertThat(sandbox.fetch("/v3/logs?target=default/" + program).lines().count())
              .as("events found")
              .isEqualTo(messages.size());
          return List.of(Measurement.rate(messages.size(), finished.cpu()));
        });
  }
}
