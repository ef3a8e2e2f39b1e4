package io.logloom.benchmarks.appender;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Figure;
import io.logloom.benchmarks.Line;
import io.logloom.benchmarks.Meter;
import io.logloom.benchmarks.Table;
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

  private final Bench bench;
  private final RunningSandbox sandbox;
  private final Table table;

  private Scripts(Bench bench, RunningSandbox sandbox) {
    this.bench = bench;
    this.sandbox = sandbox;
    this.table = bench.list("Scripts").cold();
  }

  static void measure(Bench bench) throws Exception {
    try (RunningSandbox sandbox = RunningSandbox.start(bench.newDirectory("sandbox"))) {
      Scripts scripts = new Scripts(bench, sandbox);
      scripts.row("Python's handler", 30_000, "python3", "-B", "-c", PYTHON);
      scripts.row("Bash, logloom_pipe", 3_000, "bash", "-c", PIPE);
      scripts.row("Bash, logloom_info", 30, "bash", "-c", CALLS);
      scripts.table.print();
    }
  }

  private void row(String name, int size, Object... script) throws Exception {
    List<String> messages = bench.corpus().first(size).lines().stream().map(Line::message).toList();
    Path file = Files.write(bench.newDirectory("script").resolve("messages"), messages);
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
          Meter.Finished finished =
              Meter.command(environment, ObjectArrays.concat(script, (Object) file));
          assertThat(sandbox.fetch("/v3/logs?target=default/" + program).lines().count())
              .as("events found")
              .isEqualTo(messages.size());
          return List.of(Figure.rate(messages.size(), finished.cpu()));
        });
  }
}
