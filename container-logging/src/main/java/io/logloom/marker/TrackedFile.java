package io.logloom.marker;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A log file that this JVM writes. It is kept open, to learn its last length after a rotation. */
final class TrackedFile implements Closeable {
  /** A dropped event may wait in an appender's buffers while the file grows so many times. */
  private static final int WRITES_IN_DOUBT = 3;

  /** What is shipped of a log, through its rotations. */
  static class Log {
    List<ShippedOutput> outputs = Collections.emptyList();

    /** How many of the published lines have been found in its files. */
    long foundLines;

    boolean lags() {
      return outputs.stream().allMatch(output -> output.lags);
    }

    long publishedLines() {
      return outputs.stream()
          .map(one -> one.lines)
          .distinct()
          .mapToLong(LongSupplier::getAsLong)
          .sum();
    }
  }

  /** The bytes that a checkpoint found new in the file. */
  final class Growth {
    private final List<long[]> published = new ArrayList<>();
    private long end;
    private boolean isLast;

    void decide(boolean covered) {
      if (covered) {
        published.forEach(range -> ranges.cover(range[0], range[1]));
      }
      ranges.decide(end, isLast);
    }
  }

  final FileRanges ranges;

  final Log log;

  /** When the file was last written, as far as is known. */
  long modified;

  private final Path path;
  private final @Nullable Object key;
  private final RandomAccessFile file;
  private final @Nullable PrintedFile printed;
  private long length;
  private long lengthAtLastTick;

  /** The length a whole tick ago. The events before it have had time to be published. */
  private long agedLength;

  private long noted;
  private int doubts;
  private boolean ending;
  private boolean closed;

  /**
   * @param name the name under which the file is written
   * @param from where this JVM's bytes begin
   */
  TrackedFile(Path path, String name, long from, Log log, @Nullable PrintedFile printed)
      throws IOException {
    BasicFileAttributes attributes = attributesOf(path);
    if (!attributes.isRegularFile()) {
      throw new NoSuchFileException(path.toString());
    }
    this.path = path;
    this.log = log;
    this.printed = printed;
    key = attributes.fileKey();
    modified = attributes.lastModifiedTime().toMillis();
    noted = Math.min(from, attributes.size());
    ranges = new FileRanges(name, printed != null, noted);
    file = new RandomAccessFile(path.toFile(), "r");
  }

  boolean isFile(BasicFileAttributes attributes) {
    return Objects.equals(key, attributes.fileKey());
  }

  /** Whether the path still leads to this file, and the file has not been truncated. */
  boolean isCurrent() throws IOException {
    try {
      BasicFileAttributes now = attributesOf(path);
      if (!isFile(now) || !refresh()) {
        return false;
      }
      modified = now.lastModifiedTime().toMillis();
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  void tick() throws IOException {
    agedLength = lengthAtLastTick;
    refresh();
    lengthAtLastTick = length;
  }

  /** Leaves the next bytes uncovered, because events were dropped. */
  void doubt() {
    doubts = WRITES_IN_DOUBT;
  }

  boolean isInDoubt() {
    return doubts > 0;
  }

  /** The file has been rotated: it is closed once all its bytes are noted. */
  void end() {
    ending = true;
  }

  boolean isClosed() {
    return closed;
  }

  /**
   * Notes the bytes whose events have been published since the last call. Null if there are none.
   *
   * @param urgent whether there may be no later call, so that a file that lags may count in full
   * @param inDoubt whether events have been dropped a moment ago
   */
  @Nullable Growth note(boolean urgent, boolean inDoubt) throws IOException {
    if (!refresh()) {
      return abandon();
    }
    long published = log.publishedLines();
    boolean inFull =
        (printed == null && !log.lags())
            || (urgent && published > 0 && log.foundLines + linesIn(logged(length)) <= published);
    long end = Math.max(noted, inFull ? length : agedLength);
    List<long[]> logged = logged(end);
    Growth growth = new Growth();
    growth.end =
        Math.max(noted, printed == null ? end : printed.takePublished(end, growth.published));
    long found = log.foundLines + linesIn(logged);
    // Any further line is another process's, or of a thread that has stalled between appenders.
    if (found <= published) {
      growth.published.addAll(logged);
    }
    log.foundLines = Math.min(found, published);
    boolean grown = growth.end > noted || !growth.published.isEmpty();
    if (inDoubt || doubts > 0) {
      growth.published.clear();
    }
    doubts -= grown && doubts > 0 ? 1 : 0;
    noted = growth.end;
    if (ending && noted >= length) {
      growth.isLast = true;
      close();
    }
    return grown || growth.isLast ? growth : null;
  }

  /** Closes the file, and leaves uncovered what has not been noted. */
  Growth abandon() throws IOException {
    Growth nothing = new Growth();
    nothing.end = noted;
    nothing.isLast = true;
    close();
    return nothing;
  }

  @Override
  public void close() throws IOException {
    closed = true;
    file.close();
  }

  static BasicFileAttributes attributesOf(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }

  /** The ranges before an offset that a framework has written, and that have not been noted. */
  private List<long[]> logged(long end) {
    if (printed != null) {
      Set<Framework> consoles = new HashSet<>();
      log.outputs.forEach(output -> consoles.add(output.console));
      return printed.outputOf(consoles, end);
    }
    return end > noted
        ? Collections.singletonList(new long[] {noted, end})
        : Collections.emptyList();
  }

  private long linesIn(List<long[]> parts) throws IOException {
    long lines = 0;
    for (long[] part : parts) {
      lines += LineCounter.count(file, part[0], part[1]);
    }
    return lines;
  }

  /** Reads the length. Returns false if the file has been truncated. */
  private boolean refresh() throws IOException {
    long now = closed ? -1 : file.length();
    if (now > length) {
      byte[] head = new byte[(int) Math.min(now, FileRanges.HEAD_BYTES)];
      file.seek(0);
      if (file.read(head) < head.length || !ranges.matches(head)) {
        return false;
      }
      ranges.setHead(head);
      length = now;
    }
    return now == length;
  }
}
