package io.logloom.cli.reading;

import io.logloom.cli.Format;
import io.logloom.cli.StandardOutput;
import io.logloom.cli.client.MasterOptions;
import io.logloom.cli.client.Query;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom logs}. */
@Command(
    name = "logs",
    description = "Prints a target's events, oldest first, merged across containers.")
public final class LogsCommand implements Callable<Integer> {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(
      paramLabel = "TARGET",
      description =
          "namespace[/application[/program]], or a YARN application, container or job id.")
  String target = "";

  @Option(
      names = {"-f", "--follow"},
      description = "Goes on printing events as they arrive.")
  boolean follow;

  @Option(names = "--level", paramLabel = "LEVEL", description = "This level and those above it.")
  @Nullable String level;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "An age such as 15m, an ISO time (UTC unless it says), or all.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only events before this time.")
  @Nullable String until;

  @Option(names = "--tail", paramLabel = "N", description = "Begins N events before the end.")
  @Nullable Integer tail;

  @Option(names = "--limit", paramLabel = "N", description = "Stops after N events; 0 is no limit.")
  @Nullable Integer limit;

  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    Query query =
        new Query()
            .add("target", target)
            .add("follow", follow)
            .add("level", level)
            .add("since", since)
            .add("until", until)
            .add("tail", tail)
            .add("limit", limit);
    try (InputStream answer = master.client().stream("/v3/logs", query)) {
      if (new EventPrinter(format, new StandardOutput(), System.err).print(answer) == 0) {
        System.err.println(
            "logloom: no events of " + target + " match; 'logloom usage' lists the stored streams");
      }
    }
    return 0;
  }
}
