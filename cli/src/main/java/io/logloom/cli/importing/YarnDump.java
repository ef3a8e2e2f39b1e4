package io.logloom.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.Source;
import io.logloom.text.LineSplitter;
import java.io.BufferedOutputStream;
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
 * What {@code yarn logs} prints: containers' files, each below a few lines that name it. Each is
 * sent as the file itself would be. Text between them is the dump's own.
 */
final class YarnDump implements LineSplitter.Listener {
  private static final int BUFFER_BYTES = 64 * 1024;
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

  private final Destination destination;
  private final OutputStream own;
  private String container = "";
  private String host = "";
  private String name = "";
  private Instant modified;
  private @Nullable OutputStream log;

  /** Before Hadoop 2.9, a log may end only where the next begins. */
  private boolean hasEndMarks;

  private YarnDump(Input input, Destination destination) {
    this.destination = destination;
    modified = input.modified();
    own = open(destination.names().sourceOf(input.path(), input.machine()));
  }

  static void read(Input input, InputStream content, Destination destination) throws IOException {
    YarnDump dump = new YarnDump(input, destination);
    try (OutputStream own = dump.own) {
      new LineSplitter(dump, destination.settings().encoding()).readAll(content);
    } finally {
      dump.endLog();
    }
  }

  @Override
  public void line(byte[] bytes, int from, int to, long omitted) {
    try {
      boolean mayFrame =
          to - from < MAX_FRAME_BYTES && (log == null || "CEL".indexOf(bytes[from]) >= 0);
      if (!mayFrame || !readFrame(new String(bytes, from, to - from, UTF_8))) {
        OutputStream text = log == null ? own : log;
        text.write(bytes, from, to - from);
        text.write('\n');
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
      case "LogContents" ->
          log = open(destination.names().sourceOf("/" + container + "/" + name, host));
      default -> {}
    }
    return true;
  }

  private Instant timeOf(String text) {
    try {
      return TIME.parse(text, Instant::from);
    } catch (DateTimeParseException inAnotherLanguage) {
      return modified;
    }
  }

  /** Buffered, so that a banner is given the time of an event well below it. */
  private OutputStream open(Source source) {
    return new BufferedOutputStream(destination.openText(source, modified), BUFFER_BYTES);
  }

  private void endLog() throws IOException {
    try (OutputStream ended = log) {
      log = null;
    }
  }
}
