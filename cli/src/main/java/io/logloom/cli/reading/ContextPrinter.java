package io.logloom.cli.reading;

import static io.logloom.cli.common.StandardOutput.println;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.client.Event;
import io.logloom.client.Events;
import io.logloom.client.LogloomClient;
import io.logloom.client.ReadRequest;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.EventPrinter;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;

/** Prints a search's hits, newest first, each with the events before and after it in its source. */
final class ContextPrinter {
  private static final int MAX_REMEMBERED = 100_000;

  private final LogloomClient client;
  private final EventFormat format;
  private final int neighbours;
  private final EventPrinter printer;

  /** Of the latest groups, so that a hit that was shown as a neighbour is not shown again. */
  private final Set<String> shown = new LinkedHashSet<>();

  ContextPrinter(LogloomClient client, EventFormat format, int neighbours) throws IOException {
    this.client = client;
    this.format = format;
    this.neighbours = neighbours;
    this.printer = new EventPrinter(format, new StandardOutput(), Notices::missing);
  }

  /** Returns how many hits there were. */
  long print(ReadRequest search) throws IOException {
    long count = 0;
    try (Events hits = client.search(search)) {
      for (Event hit : hits) {
        if (!shown.contains(hit.id())) {
          printAround(hit);
        }
        count++;
      }
      printRemarks(hits);
    }
    return count;
  }

  private void printAround(Event hit) throws IOException {
    if (format == EventFormat.TEXT && printer.hasEvents()) {
      println("--");
    }
    try (Events group = client.context(hit, neighbours)) {
      for (Event event : group) {
        if (shown.add(event.id())) {
          printer.write((event.json() + "\n").getBytes(UTF_8));
        }
        if (shown.size() > MAX_REMEMBERED) {
          shown.remove(shown.iterator().next());
        }
      }
      printRemarks(group);
    }
    printer.flush();
  }

  private static void printRemarks(Events answer) {
    answer.hints().forEach(Notices::hint);
    answer.notices().forEach(Notices::missing);
  }
}
