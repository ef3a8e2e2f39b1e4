package io.logloom.benchmarks.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.nio.file.Path;
import java.util.List;

/** The command line, from its start to its end. The CPU time is its own, not the master's. */
public final class CommandsSuite implements Suite {
  private static final Path SCRIPT = Product.HOME.resolve("bin/logloom");
  private static final String WORD = Corpus.RARE_WORD;

  @Override
  public void run(SuiteContext context) throws Exception {
    Corpus corpus = context.corpus();
    long hits = corpus.lines().stream().filter(line -> line.message().contains(WORD)).count();
    try (RunningSandbox sandbox = SealedCorpus.start(context)) {
      Product logloom = sandbox.logloom();
      context
          .list("Command")
          .row("`--help`", prints(logloom, "Servers:", "--help"))
          .row("`status`", prints(logloom, "Log savers: OK", "status"))
          .row("`logs --tail 10`", printsLines(logloom, 10, "logs", "benchmark", "--tail", 10))
          .row(
              "`search WORD --count`",
              prints(logloom, hits + "\n", "search", WORD, "--since", "all", "--count"))
          .row("`search WORD`", printsLines(logloom, hits, "search", WORD, "--since", "all"))
          .print();
      if (context.large()) {
        context
            .once()
            .list("`logs` of the whole corpus, once")
            .cold()
            .row("As text", printsAll(logloom, corpus, "text"))
            .row("As JSON", printsAll(logloom, corpus, "json"))
            .print();
      }
    }
  }

  private static ResultTable.Trial prints(Product logloom, String text, Object... arguments) {
    return () -> {
      Timing.Finished command = Timing.command(logloom, ObjectArrays.concat(SCRIPT, arguments));
      assertThat(command.out()).contains(text);
      return figuresOf(command);
    };
  }

  private static ResultTable.Trial printsLines(Product logloom, long lines, Object... arguments) {
    return () -> {
      Timing.Finished command = Timing.command(logloom, ObjectArrays.concat(SCRIPT, arguments));
      assertThat(command.out().lines().count()).isEqualTo(lines);
      return figuresOf(command);
    };
  }

  /** Into {@code wc}, whose time counts too. */
  private static ResultTable.Trial printsAll(Product logloom, Corpus corpus, String format) {
    return () -> {
      String pipeline = "\"$0\" logs benchmark --format \"$1\" | wc -l";
      Timing.Finished command = Timing.command(logloom, "bash", "-c", pipeline, SCRIPT, format);
      assertThat(Long.parseLong(command.out().strip())).isEqualTo(corpus.size());
      return figuresOf(command);
    };
  }

  private static List<Measurement> figuresOf(Timing.Finished command) {
    return List.of(
        Measurement.millis("wall", command.wall()), Measurement.millis("CPU", command.cpu()));
  }
}
