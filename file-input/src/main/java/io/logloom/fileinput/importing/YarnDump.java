package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.Source;
import io.logloom.text.LineSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the output of {@code yarn logs}: containers' files, each below a heading. Each file is sent
 * as if it were imported alone. Any text between the files is sent under the input's name.
 */
final class YarnDump implements LineSplitter.Listener {
  private static final int MAX_FRAME_BYTES = 1024;
  private static final Pattern CONTAINER =
      Pattern.compile("Container: (container_\\w+) on (\\S+?)([_:]\\d+){0,2}");
  private static final Pattern HEADING =
      Pattern.compile(
          "(LogType|LogAggregationType|LogLastModifiedTime|Log Upload Time|LogLength|Log ?Contents)"
              + ": ?(.*)|End of LogType:.*|=+|\\*+");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern(
          "[EEE MMM dd HH:mm:ss Z yyyy][EEE MMM dd HH:mm:ss z yyyy]", Locale.US);

  private final ImportOutput destination;
  private final TemporaryFile own;
  private final TemporaryFile text;
  private String container = "";
  private String host = "";
  private String name = "";
  private Instant modified;

  /** The log that is being read, or null between logs. */
  private @Nullable Source log;

  /** Before Hadoop 2.9, a log may end only where the next begins. */
  private boolean hasEndMarks;

  private YarnDump(
      ImportInput input, ImportOutput destination, TemporaryFile own, TemporaryFile text) {
    this.destination = destination;
    this.own = own;
    this.text = text;
    modified = input.modified();
  }

  static void read(ImportInput input, InputStream content, ImportOutput destination)
      throws IOException {
    try (TemporaryFile own = new TemporaryFile();
        TemporaryFile text = new TemporaryFile()) {
      YarnDump dump = new YarnDump(input, destination, own, text);
      LineSplitter lines = new LineSplitter(dump, destination.settings().encoding());
      try {
        lines.readAll(content);
      } finally {
        dump.endLog();
        destination.sendConverted(input, own, destination.settings().inUtf8());
        destination.countInvalidLines(lines.invalidLines());
      }
    }
  }

  @Override
  public void line(byte[] bytes, int from, int to, long omitted) {
    try {
      boolean mayFrame =
          to - from < MAX_FRAME_BYTES && (log == null || "CEL".indexOf(bytes[from]) >= 0);
      if (!mayFrame || !readFrame(new String(bytes, from, to - from, UTF_8))) {
        OutputStream out = (log == null ? own : text).output();
        out.write(bytes, from, to - from);
        out.write('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean readFrame(String line) throws IOException {
    Matcher next = CONTAINER.matcher(line);
    if (log != null) {
      if (!line.startsWith("End of LogType:" + name)
          && !next.matches()
          && (hasEndMarks || !line.startsWith("LogType:"))) {
        return false;
      }
      endLog();
    }
    if (next.matches()) {
      container = next.group(1);
      host = next.group(2);
      return true;
    }
    Matcher heading = HEADING.matcher(line);
    if (!heading.matches()) {
      return false;
    }
    switch (String.valueOf(heading.group(1)).replace(" ", "")) {
      case "LogAggregationType" -> hasEndMarks = true;
      case "LogType" -> name = heading.group(2);
      case "LogLastModifiedTime", "LogUploadTime" -> modified = timeOf(heading.group(2));
      case "LogContents" -> log = destination.names().sourceOf("/" + container + "/" + name, host);
      default -> {}
    }
    return true;
  }

  private Instant timeOf(String time) {
    try {
      return TIME.parse(time, Instant::from);
    } catch (DateTimeParseException inAnotherLanguage) {
      return modified;
    }
  }

  private void endLog() throws IOException {
    Source ended = log;
    log = null;
    if (ended != null) {
      destination.sendPart(ended, modified, text, destination.settings().inUtf8());
      text.clear();
    }
  }
}
