package io.logloom.marker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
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

  private final List<Write> writes = new ArrayList<>();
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
      OutputStream out, byte[] bytes, int from, int count, long streamEnd, LongSupplier published)
      throws IOException {
    write(out, bytes, from, count, new Write(published, streamEnd, null));
  }

  /** Writes a console appender's text, whose event the caller does not ship. */
  public void log(OutputStream out, byte[] bytes, int from, int count, Framework framework)
      throws IOException {
    CurrentEvent event = CurrentEvent.get();
    if (event.framework != framework) {
      write(out, bytes, from, count, new Write(null, 0, framework));
    } else if (event.published) {
      write(out, bytes, from, count, new Write(null, 0, null));
    } else {
      out.write(bytes, from, count);
    }
  }

  /** The console output before an offset, of which it is not known whether it is published. */
  synchronized List<long[]> outputOf(Set<Framework> consoles, long end) {
    locate();
    return writes.stream()
        .filter(write -> write.framework != null && consoles.contains(write.framework))
        .filter(write -> write.start < end)
        .map(write -> new long[] {write.start, Math.min(write.end, end)})
        .collect(Collectors.toList());
  }

  /**
   * Collects the ranges whose events are known to be published, and returns where the first one
   * begins that may yet be.
   *
   * @param consoleEnd how far {@link #outputOf} has been dealt with
   */
  synchronized long takePublished(long consoleEnd, List<long[]> ranges) {
    for (Write write : writes) {
      long end = write.end;
      if (write.published != null) {
        end -= Math.max(0, write.streamEnd - write.published.getAsLong());
      } else if (write.framework != null) {
        end = Math.min(end, consoleEnd);
      }
      if (end > write.start && write.framework == null) {
        ranges.add(new long[] {write.start, end});
      }
      write.start = Math.max(write.start, end);
    }
    writes.removeIf(write -> write.start == write.end);
    return writes.isEmpty() ? length : writes.get(0).start;
  }

  private void write(OutputStream out, byte[] bytes, int from, int count, Write write)
      throws IOException {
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

  private void writePart(OutputStream out, byte[] bytes, int from, int count, Write write)
      throws IOException {
    writing = true;
    try {
      out.write(bytes, from, count);
      add(bytes, from, count, write);
    } finally {
      writing = false;
    }
  }

  private synchronized void add(byte[] bytes, int from, int count, Write write) {
    write.start = copy.size();
    copy.write(bytes, from, count);
    write.end = copy.size();
    // A line is searched for whole, since a part of it may be in any other line.
    if (endsLine || !extendsLast(unlocated, write)) {
      unlocated.add(write);
    }
    endsLine = count > 0 && bytes[from + count - 1] == '\n';
    if (copy.size() + unlocated.size() > MAX_UNLOCATED_BYTES) {
      locate();
    }
  }

  /** Moves the unlocated writes to where they are in the file. */
  private void locate() {
    try {
      long now = Math.max(length, file.length());
      if (now - length == copy.size()) {
        unlocated.forEach(write -> place(write, length));
      } else if (!unlocated.isEmpty()) {
        search(now);
      }
      // Read last, since a write that has begun is in the file before it is among the writes.
      length = writing ? length : now;
    } catch (IOException e) {
      // The bytes stay uncovered.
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
    if (!extendsLast(writes, write) && writes.size() < MAX_WRITES) {
      writes.add(write);
    }
  }

  private static boolean extendsLast(List<Write> earlier, Write write) {
    return !earlier.isEmpty() && earlier.get(earlier.size() - 1).extendBy(write);
  }
}
