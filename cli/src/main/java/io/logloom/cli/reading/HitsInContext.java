package io.logloom.cli.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.StandardOutput;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.EventPrinter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.LinkedHashSet;
import java.util.Set;

/** Prints a search's hits, newest first, each among its neighbours in their own order. */
final class HitsInContext {
  private static final int MAX_REMEMBERED = 100_000;

  private final MasterClient master;
  private final EventFormat format;
  private final int neighbours;
  private final StandardOutput out = new StandardOutput();
  private final EventPrinter printer;

  /** Of the latest groups, so that a hit that was shown as a neighbour is not shown again. */
  private final Set<String> shown = new LinkedHashSet<>();

  private interface Lines {
    void take(JsonObject event) throws IOException;
  }

  HitsInContext(MasterClient master, EventFormat format, int neighbours) throws IOException {
    this.master = master;
    this.format = format;
    this.neighbours = neighbours;
    this.printer = new EventPrinter(format, out, ReadOptions::note);
  }

  /** Returns how many hits there were. */
  long print(Query search) throws IOException {
    return read("/v3/search", search, this::printAround);
  }

  private void printAround(JsonObject hit) throws IOException {
    if (shown.contains(hit.text("id"))) {
      return;
    }
    if (format == EventFormat.TEXT && printer.events() > 0) {
      out.println("--");
    }
    String stream =
        String.join("/", hit.text("namespace"), hit.text("application"), hit.text("program"));
    Query around =
        new Query()
            .add("id", hit.text("id"))
            .add("target", stream)
            .add("before", neighbours)
            .add("after", neighbours);
    read("/v3/search/context", around, this::printOnce);
    printer.flush();
  }

  private void printOnce(JsonObject event) throws IOException {
    if (shown.add(event.text("id"))) {
      printer.write((event + "\n").getBytes(UTF_8));
    }
    if (shown.size() > MAX_REMEMBERED) {
      shown.remove(shown.iterator().next());
    }
  }

  private long read(String path, Query query, Lines events) throws IOException {
    long count = 0;
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(master.stream(path, query), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        if (!line.isEmpty()) {
          JsonObject object = JsonObject.parse(line);
          object.optionalText("notice").ifPresent(ReadOptions::note);
          if (object.names().contains("id")) {
            events.take(object);
            count++;
          }
        }
      }
    }
    return count;
  }
}
