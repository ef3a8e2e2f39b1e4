package io.logloom.marker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The file behind a standard stream. Child processes and native code write to it too, so it finds
 * out where each of this JVM's writes has landed. Thread-safe.
 */
public final class PrintedFile {
  /** How much others may write between a write and the look at the file's length. */
  private static final int SEARCHED_BYTES = 64 * 1024;

  private static final int MAX_WRITES = 100_000;

  /** Adjacent bytes that become events in one way. */
  private static final class Write {
    /** For printed text: how many of its stream's bytes are in events. */
    final @Nullable LongSupplier published;

    /** For a console appender's text, if only the configuration tells whether it is shipped. */
    final @Nullable Framework framework;

    long start;
    long end;

    /** For printed text: where it ends in its stream. */
    long streamEnd;

    Write(@Nullable LongSupplier published, long streamEnd, @Nullable Framework framework) {
      this.published = published;
      this.streamEnd = streamEnd;
      this.framework = framework;
    }
  }

  final Path path;
  private final RandomAccessFile file;

  /** Held around the stream's code, unlike this object's own lock, which checkpoints need. */
  private final Object writers = new Object();

  private final Deque<Write> writes = new ArrayDeque<>();
  private volatile boolean writing;
  private long length;

  public PrintedFile(Path path) throws IOException {
    this.path = path;
    this.file = new RandomAccessFile(path.toFile(), "r");
    this.length = file.length();
  }

  /**
   * Writes text that the caller makes events of.
   *
   * @param streamEnd how many bytes the caller has printed, with these
   * @param published how many of them are in events by now; it must not block
   */
  public void print(
      PrintStream out, byte[] bytes, int from, int count, long streamEnd, LongSupplier published) {
    write(out, bytes, from, count, new Write(published, streamEnd, null));
  }

  /** Writes a console appender's text, whose event the caller does not ship. */
  public void log(PrintStream out, byte[] bytes, int from, int count, Framework framework) {
    CurrentEvent event = CurrentEvent.get();
    if (event.framework != framework) {
      write(out, bytes, from, count, new Write(null, 0, framework));
    } else if (event.published) {
      write(out, bytes, from, count, new Write(null, 0, null));
    } else {
      out.write(bytes, from, count);
    }
  }

  /**
   * Collects the ranges whose events have been published, and returns where the first one begins
   * that may yet be.
   *
   * @param consoles the frameworks whose console output is all shipped
   * @param shippedEnd how far such output is
   */
  synchronized long takePublished(Set<Framework> consoles, long shippedEnd, List<long[]> ranges)
      throws IOException {
    for (Write first; (first = writes.peek()) != null; writes.remove()) {
      long end = first.end;
      if (first.published != null) {
        end -= Math.max(0, first.streamEnd - first.published.getAsLong());
      } else if (first.framework != null) {
        end = Math.min(end, shippedEnd);
      }
      if (end > first.start) {
        if (first.framework == null || consoles.contains(first.framework)) {
          ranges.add(new long[] {first.start, end});
        }
        first.start = end;
      }
      if (first.start < first.end) {
        return first.start;
      }
    }
    // In this order, since a write that has begun is not among the writes yet.
    long now = file.length();
    length = writing ? length : Math.max(length, now);
    return length;
  }

  private void write(PrintStream out, byte[] bytes, int from, int count, Write write) {
    synchronized (writers) {
      writing = true;
      try {
        out.write(bytes, from, count);
        locate(bytes, from, count, write);
      } catch (IOException e) {
        // The bytes stay uncovered.
      } finally {
        writing = false;
      }
    }
  }

  private synchronized void locate(byte[] bytes, int from, int count, Write write)
      throws IOException {
    long before = length;
    length = Math.max(before, file.length());
    write.start = length - before == count ? before : search(bytes, from, count, before);
    write.end = write.start + count;
    Write last = writes.peekLast();
    if (write.start < 0 || count == 0) {
      return;
    } else if (last != null
        && last.end == write.start
        && last.published == write.published
        && last.framework == write.framework) {
      last.end = write.end;
      last.streamEnd = write.streamEnd;
    } else if (writes.size() < MAX_WRITES) {
      writes.add(write);
    }
  }

  /** It does no harm to find another writer's equal bytes. */
  private long search(byte[] bytes, int from, int count, long after) throws IOException {
    byte[] last = new byte[(int) Math.min(length - after, (long) count + SEARCHED_BYTES)];
    file.seek(length - last.length);
    file.readFully(last);
    int at = new String(last, ISO_8859_1).lastIndexOf(new String(bytes, from, count, ISO_8859_1));
    return at < 0 ? -1 : length - last.length + at;
  }
}
