package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.send.FileOutput;
import io.logloom.text.LineSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a JobTracker's history: records like {@code Task TASKID="…" START_TIME="…" .} */
final class Hadoop1History {
  private static final int MAX_RECORD_CHARACTERS = 1 << 20;
  private static final Pattern TYPE = Pattern.compile("(\\w+) \\w+=\"");
  private static final Pattern PAIR =
      Pattern.compile("(?s) (\\w{1,64})=\"((?:[^\"\\\\]++|\\\\.)*+)\"");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

  /** {@code [(NAME)(Display name)(47)]}. */
  private static final Pattern COUNTER =
      Pattern.compile("\\[\\(([^()]{1,200})\\)\\(.{0,200}?\\)\\((-?\\d+)\\)]");

  private final JobEvents events;
  private final StringBuilder record = new StringBuilder();

  /** Only files that begin with a version end their records with a full stop. */
  private boolean hasFullStops;

  private Hadoop1History(JobEvents events) {
    this.events = events;
  }

  static void read(ImportInput input, InputStream content, Charset encoding, FileOutput output)
      throws IOException {
    Hadoop1History history = new Hadoop1History(new JobEvents(input, output));
    new LineSplitter(history::line, encoding).readAll(content);
    history.endRecord();
  }

  /** A record spans several lines if it holds an error text that does. */
  private void line(byte[] bytes, int from, int to, long omitted) {
    String line = new String(bytes, from, to - from, UTF_8);
    if (record.isEmpty() && line.startsWith("Meta VERSION=")) {
      hasFullStops = true;
      return;
    }
    record.append(record.isEmpty() ? "" : "\n").append(line);
    if (line.endsWith(hasFullStops ? "\" ." : "\"") || record.length() > MAX_RECORD_CHARACTERS) {
      endRecord();
    }
  }

  private void endRecord() {
    Matcher type = TYPE.matcher(record);
    if (type.lookingAt()) {
      events.send(type.group(1), fields());
    } else if (!record.isEmpty()) {
      events.send(record.toString(), Map.of());
    }
    record.setLength(0);
  }

  private Map<String, String> fields() {
    Map<String, String> fields = new LinkedHashMap<>();
    for (Matcher pair = PAIR.matcher(record); pair.find(); ) {
      String value = ESCAPE.matcher(pair.group(2)).replaceAll("$1");
      if (pair.group(1).endsWith("COUNTERS") && value.startsWith("{")) {
        String prefix = pair.group(1).replaceFirst("^COUNTERS$", "counter");
        COUNTER
            .matcher(value)
            .results()
            .forEach(counter -> fields.put(prefix + "." + counter.group(1), counter.group(2)));
      } else if (!value.isEmpty()) {
        fields.put(pair.group(1), value);
      }
    }
    return fields;
  }
}
