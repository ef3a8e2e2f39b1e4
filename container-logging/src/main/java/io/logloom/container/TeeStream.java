package io.logloom.container;

import io.logloom.publish.OwnThreads;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;

/** Stands in for {@code System.out} or {@code System.err}: prints as before, and makes events. */
final class TeeStream extends PrintStream {
  private static final String CONSOLE_APPENDER = "ch.qos.logback.core.joran.spi.ConsoleTarget";

  private final PrintStream original;

  private TeeStream(PrintStream original, PrintedEvents events)
      throws UnsupportedEncodingException {
    // Containers often have no locale, in which the default encoding would print question marks.
    super(new Both(original, events), true, "UTF-8");
    this.original = original;
  }

  static PrintStream of(PrintStream original, PrintedEvents events) {
    try {
      return new TeeStream(original, events);
    } catch (UnsupportedEncodingException e) {
      throw new IllegalStateException("Every Java platform has UTF-8", e);
    }
  }

  /**
   * Logback's console appender prints events that are shipped already. It writes whole arrays,
   * which {@code print} never does, so only this method pays for a look at its caller.
   */
  @Override
  public void write(byte[] bytes) {
    StackTraceElement[] calls = new Throwable().getStackTrace();
    if (calls.length > 1 && calls[1].getClassName().startsWith(CONSOLE_APPENDER)) {
      original.write(bytes, 0, bytes.length);
    } else {
      write(bytes, 0, bytes.length);
    }
  }

  private static final class Both extends OutputStream {
    private final PrintStream original;
    private final PrintedEvents events;

    Both(PrintStream original, PrintedEvents events) {
      this.original = original;
      this.events = events;
    }

    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      original.write(bytes, offset, length);
      if (!OwnThreads.isCurrent()) {
        events.write(bytes, offset, length);
      }
    }

    @Override
    public void flush() {
      original.flush();
    }
  }
}
