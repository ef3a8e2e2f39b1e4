package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.job.ContainerFile;
import io.logloom.fileinput.job.ContainerLogs;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.text.LineSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the output of {@code yarn logs}: containers' files, each below a heading. Each file is sent
 * as if it were imported alone. Any text between the files is sent under the input's name.
 *
 * <p>A file has the length in its heading, if its end mark is there. It then has its exact bytes,
 * whatever they look like. Otherwise the text was cut or edited, and the next heading ends the
 * file.
 */
final class YarnDump implements LineSplitter.Listener {
  private static final int MAX_FRAME_BYTES = 1024;
  private static final long NONE = -1;
  private static final String END_MARK = "End of LogType:";
  private static final Pattern CONTAINER =
      Pattern.compile("Container: (container_\\w+) on (\\S+?)([_:]\\d+){0,2}");
  private static final Pattern HEADING =
      Pattern.compile(
          "(LogType|LogAggregationType|LogLastModifiedTime|Log Upload Time|LogLength|Log ?Contents)"
              + ": ?(.*)|End of LogType:.*|=+|\\*+");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern(
          "[EEE MMM dd HH:mm:ss Z yyyy][EEE MMM dd HH:mm:ss z yyyy]", Locale.US);

  private record Container(String id, String host) {}

  private final TemporaryFile dump;
  private final TemporaryFile own;
  private final LineSplitter lines;

  /** A file that is printed twice, with one name, size and time, is here once. */
  private final Map<Container, Map<List<?>, ContainerFile>> files = new LinkedHashMap<>();

  private Container container = new Container("", "");
  private String name = "";
  private Instant modified;
  private long length = NONE;

  /** Where the end mark of a file of known length is, until it has been passed. */
  private long endMark = NONE;

  /** Where a file of unknown length begins, while it is being read, and where its lines end. */
  private long start = NONE;

  private long end;

  /** Before Hadoop 2.9, a log may end only where the next begins. */
  private boolean hasEndMarks;

  private long invalidLines;
  private long invalidOwnLines;

  private YarnDump(
      ImportInput input, ImportOutput destination, TemporaryFile dump, TemporaryFile own) {
    this.dump = dump;
    this.own = own;
    lines = new LineSplitter(this, destination.settings().encoding());
    modified = input.modified();
  }

  static void read(ImportInput input, InputStream content, ImportOutput destination)
      throws IOException {
    try (TemporaryFile copy = new TemporaryFile();
        TemporaryFile own = new TemporaryFile()) {
      try {
        content.transferTo(copy.output());
      } finally {
        YarnDump dump = new YarnDump(input, destination, copy, own);
        destination.sendContainers(input, dump.containers());
        destination.sendConverted(input, own, destination.settings().inUtf8());
        destination.countInvalidLines(dump.invalidOwnLines);
      }
    }
  }

  private List<ContainerLogs> containers() throws IOException {
    lines.readAll(dump.open());
    endLog();
    List<ContainerLogs> containers = new ArrayList<>();
    for (var entry : files.entrySet()) {
      List<ContainerFile> all = List.copyOf(entry.getValue().values());
      Container its = entry.getKey();
      containers.add(new ContainerLogs(its.id(), its.host(), all, SideFiles.of(all), null));
    }
    return containers;
  }

  @Override
  public void line(byte[] bytes, int from, int to, long omitted) {
    boolean isInvalid = lines.invalidLines() > invalidLines;
    invalidLines = lines.invalidLines();
    if (endMark != NONE) {
      endMark = lines.position() > endMark ? NONE : endMark;
      return;
    }
    try {
      boolean mayFrame =
          to - from < MAX_FRAME_BYTES && (start == NONE || "CEL".indexOf(bytes[from]) >= 0);
      if (mayFrame && readFrame(new String(bytes, from, to - from, UTF_8))) {
        return;
      } else if (start != NONE) {
        end = lines.position();
        return;
      }
      own.output().write(bytes, from, to - from);
      own.output().write('\n');
      invalidOwnLines += isInvalid ? 1 : 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean readFrame(String line) throws IOException {
    Matcher next = CONTAINER.matcher(line);
    if (start != NONE) {
      if (!line.startsWith(END_MARK + name)
          && !next.matches()
          && (hasEndMarks || !line.startsWith("LogType:"))) {
        return false;
      }
      endLog();
    }
    if (next.matches()) {
      container = new Container(next.group(1), next.group(2));
      return true;
    }
    Matcher heading = HEADING.matcher(line);
    if (!heading.matches()) {
      return false;
    }
    String value = heading.group(2);
    switch (String.valueOf(heading.group(1)).replace(" ", "")) {
      case "LogAggregationType" -> hasEndMarks = true;
      case "LogType" -> {
        name = value;
        length = NONE;
      }
      case "LogLastModifiedTime", "LogUploadTime" -> modified = timeOf(value);
      case "LogLength" -> length = value.matches("\\d{1,15}") ? Long.parseLong(value) : NONE;
      case "LogContents" -> beginLog(lines.position());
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

  private void beginLog(long offset) throws IOException {
    String after =
        length == NONE
            ? ""
            : new String(dump.from(offset + length).readNBytes(MAX_FRAME_BYTES), UTF_8);
    // Since Hadoop 2.9, a line break is added to each file.
    int added = after.startsWith("\n") ? 1 : 0;
    if (after.startsWith(END_MARK + name, added)) {
      add(offset, length);
      endMark = offset + length + added;
    } else {
      start = offset;
      end = offset;
    }
  }

  private void endLog() {
    if (start != NONE) {
      // A file that -size has cut may end within a line, which must not count as complete.
      boolean isCut = hasEndMarks && end > start && end - start < length;
      add(start, end - start - (isCut ? 1 : 0));
      start = NONE;
    }
  }

  private void add(long offset, long size) {
    files
        .computeIfAbsent(container, key -> new LinkedHashMap<>())
        .putIfAbsent(
            List.of(name, size, modified),
            new ContainerFile(
                    name, size, modified, () -> new Slice(dump.from(offset), size, () -> {}))
                .decompressed());
  }
}
