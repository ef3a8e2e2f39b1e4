package io.logloom.marker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The file behind a standard stream. Child processes and native code write to it too, so it finds
 * out where each of this JVM's writes has landed. Thread-safe.
 *
 * <p>A look at the file costs a system call, so it is done for many writes at once. If the file has
 * grown by more than they have, they are searched for.
 */
public final class PrintedFile {
  private static final int MAX_UNLOCATED_BYTES = 64 * 1024;

  /** How much others may write between two looks at the file. */
  private static final int SEARCHED_BYTES = 1 << 20;

  private static final int MAX_MISSES = 20;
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

    /** Returns false if the next write is apart from this one, or of another kind. */
    boolean extendBy(Write next) {
      boolean fits =
          end == next.start && published == next.published && framework == next.framework;
      if (fits) {
        end = next.end;
        streamEnd = next.streamEnd;
      }
      return fits;
    }
  }

  final Path path;
  private final RandomAccessFile file;

  /** Held around the stream's code, unlike this object's own lock, which checkpoints need. */
  private final Object writers = new Object();

  private final Deque<Write> writes = new ArrayDeque<>();
  private volatile boolean writing;

  /** The writes since the last look. Their ranges are in the copy of their bytes. */
  private final List<Write> unlocated = new ArrayList<>();

  private ByteArrayOutputStream copy = new ByteArrayOutputStream();
  private boolean endsLine;

  /** Where they begin at the earliest. */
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
    locate();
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
    return length;
  }

  private void write(PrintStream out, byte[] bytes, int from, int count, Write write) {
    synchronized (writers) {
      // In parts, since copies of a huge write could fill the program's heap.
      for (; count > MAX_UNLOCATED_BYTES; from += MAX_UNLOCATED_BYTES) {
        count -= MAX_UNLOCATED_BYTES;
        Write part = new Write(write.published, write.streamEnd - count, write.framework);
        writePart(out, bytes, from, MAX_UNLOCATED_BYTES, part);
      }
      writePart(out, bytes, from, count, write);
    }
  }

  private void writePart(PrintStream out, byte[] bytes, int from, int count, Write write) {
    writing = true;
    try {
      out.write(bytes, from, count);
      add(bytes, from, count, write);
    } catch (IOException e) {
      // The bytes stay uncovered.
    } finally {
      writing = false;
    }
  }

  private synchronized void add(byte[] bytes, int from, int count, Write write) throws IOException {
    write.start = copy.size();
    copy.write(bytes, from, count);
    write.end = copy.size();
    // A line is searched for whole, since a part of it may be in any other line.
    if (endsLine || unlocated.isEmpty() || !unlocated.get(unlocated.size() - 1).extendBy(write)) {
      unlocated.add(write);
    }
    endsLine = count > 0 && bytes[from + count - 1] == '\n';
    if (copy.size() + unlocated.size() > MAX_UNLOCATED_BYTES) {
      locate();
    }
  }

  /** Moves the unlocated writes to where they are in the file. */
  private void locate() throws IOException {
    try {
      long now = Math.max(length, file.length());
      if (now - length == copy.size()) {
        unlocated.forEach(write -> place(write, length));
      } else if (!unlocated.isEmpty()) {
        search(now);
      }
      // Read last, since a write that has begun is in the file before it is among the writes.
      length = writing ? length : now;
    } finally {
      unlocated.clear();
      if (copy.size() > 2 * MAX_UNLOCATED_BYTES) {
        copy = new ByteArrayOutputStream();
      }
      copy.reset();
    }
  }

  /** It does no harm to find another writer's equal bytes. */
  private void search(long end) throws IOException {
    byte[] last = new byte[(int) Math.min(end - length, (long) copy.size() + SEARCHED_BYTES)];
    long start = end - last.length;
    file.seek(start);
    file.readFully(last);
    String text = new String(last, ISO_8859_1);
    String own = copy.toString(ISO_8859_1.name());
    length = start;
    int misses = 0;
    for (int i = 0; i < unlocated.size() && misses < MAX_MISSES; i++) {
      Write write = unlocated.get(i);
      String line = own.substring((int) write.start, (int) write.end);
      int next = (int) (length - start);
      int at = text.startsWith(line, next) ? next : text.indexOf('\n' + line, next) + 1;
      if (text.startsWith(line, at) && at >= next) {
        place(write, start + at);
      } else {
        misses++; // It shares its line with another writer's text.
      }
    }
  }

  private void place(Write write, long start) {
    length = start + write.end - write.start;
    write.start = start;
    write.end = length;
    Write last = writes.peekLast();
    if ((last == null || !last.extendBy(write)) && writes.size() < MAX_WRITES) {
      writes.add(write);
    }
  }
}
