package io.logloom.client.print;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.JsonObject;
import io.logloom.client.api.Hint;
import io.logloom.client.api.SearchApi.Notice;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the master's lines as they arrive, and prints their events in a format. */
public final class EventPrinter extends OutputStream {
  /** ASCII's record separator. Among laid-out events, it begins a JSON line that is no event. */
  public static final byte REMARK = 0x1e;

  private static final byte[] NOTICE = "{\"notice\":".getBytes(UTF_8);
  private static final byte[] HINT = "{\"hint\":".getBytes(UTF_8);
  private static final int BUFFER_BYTES = 256 << 10;

  private final OutputStream out;
  private final @Nullable EventLayout layout;
  private final boolean isLaidOut;
  private final Consumer<String> notices;
  private final JsonEvent event = new JsonEvent();
  private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
  private Consumer<Hint> hints = hint -> {};

  /** Those of events, and so not a heading. */
  private long lines;

  /** For JSON lines. Notices are not printed, but given to {@code notices}. */
  public EventPrinter(EventFormat format, OutputStream out, Consumer<String> notices)
      throws IOException {
    this(EventLayout.of(format).orElse(null), false, out, notices);
    if (layout != null) {
      print(layout.heading());
    }
  }

  private EventPrinter(
      @Nullable EventLayout layout, boolean isLaidOut, OutputStream out, Consumer<String> notices) {
    this.layout = layout;
    this.isLaidOut = isLaidOut;
    this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    this.notices = notices;
  }

  /** For an answer that the master gives in the format, which is quicker than a new JVM. */
  public static EventPrinter ofLaidOut(
      EventFormat format, OutputStream out, Consumer<String> notices) {
    EventLayout layout = EventLayout.of(format).orElse(null);
    EventPrinter printer = new EventPrinter(layout, layout != null, out, notices);
    printer.lines = layout == null || layout.heading().isEmpty() ? 0 : -1;
    return printer;
  }

  /** Hints are never printed among the events. */
  public void sendHintsTo(Consumer<Hint> taker) {
    hints = taker;
  }

  /** Prints a whole answer, and what it has so far whenever that pauses. */
  public void print(InputStream answer) throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    try {
      for (int read; (read = answer.read(buffer)) >= 0; ) {
        write(buffer, 0, read);
        if (answer.available() == 0) {
          flush();
        }
      }
    } finally {
      flush();
    }
  }

  public boolean hasEvents() {
    return lines > 0;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    // A string is searched many bytes at a time, which more than pays for the copy.
    String text = new String(bytes, offset, length, ISO_8859_1);
    boolean isPlain = layout == null && Terminal.isPlainJson(text);
    int start = 0;
    for (int end; (end = text.indexOf('\n', start) + 1) > 0; start = end) {
      if (unfinished.size() == 0) {
        printLine(bytes, offset + start, end - start, isPlain);
      } else {
        unfinished.write(bytes, offset + start, end - start);
        printLine(unfinished.toByteArray(), 0, unfinished.size(), false);
        unfinished.reset();
      }
    }
    unfinished.write(bytes, offset + start, length - start);
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  private void printLine(byte[] bytes, int start, int length, boolean isPlain) throws IOException {
    if (!isLaidOut) {
      printJson(bytes, start, length, isPlain);
    } else if (bytes[start] == REMARK) {
      printJson(bytes, start + 1, length - 1, false);
    } else {
      printEvent(bytes, start, length, true);
    }
  }

  private void printJson(byte[] bytes, int start, int length, boolean isPlain) throws IOException {
    if (length == 1) {
      return;
    }
    if (startsWith(HINT, bytes, start, length)) {
      flush();
      hints.accept(JsonObject.parse(new String(bytes, start, length, UTF_8)).as(Hint.class));
    } else if (startsWith(NOTICE, bytes, start, length)) {
      flush();
      notices.accept(
          JsonObject.parse(new String(bytes, start, length, UTF_8)).as(Notice.class).notice());
    } else {
      printEvent(bytes, start, length, isPlain);
    }
  }

  private void printEvent(byte[] bytes, int start, int length, boolean isPlain) throws IOException {
    lines++;
    if (isPlain) {
      out.write(bytes, start, length);
    } else if (layout == null) {
      print(Terminal.printable(new String(bytes, start, length, UTF_8)));

    } else {
      event.read(bytes, start, length);
      print(layout.line(event));
    }
  }

  private static boolean startsWith(byte[] prefix, byte[] bytes, int start, int length) {
    return length > prefix.length
        && Arrays.equals(bytes, start, start + prefix.length, prefix, 0, prefix.length);
  }

  private void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }
}
