package io.logloom.cli.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.Format;
import io.logloom.client.JsonObject;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** Prints the master's JSON lines as they arrive: events to the output, notices beside it. */
final class EventPrinter {
  private static final byte[] NOTICE = "{\"notice\":".getBytes(UTF_8);
  private static final int BUFFER_BYTES = 256 << 10;

  private final Format format;
  private final OutputStream out;
  private final PrintStream notes;
  private final TextLayout layout = new TextLayout();
  private long events;

  EventPrinter(Format format, OutputStream out, PrintStream notes) {
    this.format = format;
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    this.notes = notes;
  }

  /** Returns how many events there were. */
  long print(InputStream answer) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    int filled = 0;
    try {
      for (int read; (read = answer.read(buffer, filled, buffer.length - filled)) >= 0; ) {
        int done = printLines(buffer, filled, filled + read);
        filled += read - done;
        System.arraycopy(buffer, done, buffer, 0, filled);
        if (filled == buffer.length) {
          buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        if (answer.available() == 0) {
          out.flush();
        }
      }
    } finally {
      out.flush();
    }
    return events;
  }

  /** Prints the lines that end from {@code from} on, and returns where the next begins. */
  private int printLines(byte[] buffer, int from, int to) throws IOException {
    int start = 0;
    for (int i = from; i < to; i++) {
      if (buffer[i] == '\n') {
        printLine(buffer, start, i - start);
        start = i + 1;
      }
    }
    return start;
  }

  private void printLine(byte[] buffer, int start, int length) throws IOException {
    if (length > NOTICE.length
        && Arrays.equals(buffer, start, start + NOTICE.length, NOTICE, 0, NOTICE.length)) {
      out.flush();
      notes.println(
          "logloom: " + JsonObject.parse(new String(buffer, start, length, UTF_8)).text("notice"));
    } else if (length > 0) {
      events++;
      if (format == Format.JSON) {
        out.write(buffer, start, length + 1);
      } else {
        out.write(layout.of(buffer, start, length).getBytes(UTF_8));
      }
    }
  }
}
