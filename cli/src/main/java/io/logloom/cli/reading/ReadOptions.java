package io.logloom.cli.reading;

import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Events;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.ReadRequest;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.EventPrinter;
import java.io.IOException;
import java.io.InputStream;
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

  /** Prints a request's whole answer, and returns whether it had events. */
  boolean print(MasterClient master, String path, ReadRequest request) throws IOException {
    Query query = request.toQuery().add(ReadParameter.FORMAT, format.name());
    try (InputStream answer = master.stream(path, query)) {
      return print(answer, EventPrinter.ofLaidOut(format, new StandardOutput(), Notices::missing));
    }
  }

  /** The same for an answer that comes only as JSON lines, as a follower's does. */
  boolean print(Events answer) throws IOException {
    try (answer) {
      return print(
          answer.jsonLines(), new EventPrinter(format, new StandardOutput(), Notices::missing));
    }
  }

  private static boolean print(InputStream answer, EventPrinter printer) throws IOException {
    printer.sendHintsTo(Notices::hint);
    printer.print(answer);
    return printer.hasEvents();
  }
}
