package io.logloom.cli.reading;

import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Events;
import io.logloom.client.ReadRequest;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.EventPrinter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code logs} and {@code search} share, and the printing of their answers. */
final class ReadOptions {
  @Option(names = "--level", paramLabel = "LEVEL", description = "This level and those above it.")
  @Nullable String level;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "An age such as 15m, 02:30 or an ISO time (UTC unless it says), or all.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Only events before this time.")
  @Nullable String until;

  @Option(names = "--format", paramLabel = "text|json|csv", description = "The default is text.")
  EventFormat format = EventFormat.TEXT;

  ReadRequest request() {
    return new ReadRequest().level(level).since(since).until(until);
  }

  /** Closes the answer, and returns how many events it had. */
  long print(Events answer) throws IOException {
    try (answer) {
      EventPrinter printer = new EventPrinter(format, new StandardOutput(), Notices::missing);
      printer.sendHintsTo(Notices::hint);
      printer.print(answer.jsonLines());
      return printer.events();
    }
  }
}
