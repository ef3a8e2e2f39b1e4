package io.logloom.marker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the lines of published events. A file that has more lines has some that were not sent.
 * Empty lines and stack frames do not count, since layouts differ in them. Thread-safe.
 */
public final class LineCounter implements LongSupplier {
  private static final int CHUNK_BYTES = 8 * 1024;

  private final AtomicLong lines = new AtomicLong();

  /** To be called after the event is published. */
  public void add(String message, @Nullable String trace) {
    lines.addAndGet(1 + laterLinesOf(message) + (trace == null ? 0 : 1 + laterLinesOf(trace)));
  }

  @Override
  public long getAsLong() {
    return lines.get();
  }

  /** Counts the lines that begin in a range of a file. */
  static long count(RandomAccessFile file, long start, long end) throws IOException {
    long count = 0;
    byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, end - start + 1)];
    // Each chunk begins with the byte before it, which tells whether a line begins.
    for (long at = start; at < end; at += chunk.length - 1) {
      int skipped = at == 0 ? 1 : 0;
      chunk[0] = '\n';
      file.seek(at - 1 + skipped);
      int read = file.read(chunk, skipped, (int) Math.min(chunk.length, end - at + 1) - skipped);
      count += laterLinesOf(new String(chunk, 0, skipped + Math.max(0, read), ISO_8859_1));
    }
    return count;
  }

  private static int laterLinesOf(String text) {
    int count = 0;
    for (int at = 0; (at = text.indexOf('\n', at) + 1) > 0 && at < text.length(); ) {
      count += "\t\r\n".indexOf(text.charAt(at)) < 0 ? 1 : 0;
    }
    return count;
  }
}
