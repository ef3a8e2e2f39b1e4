package io.logloom.container;

import io.logloom.publish.PublisherThreads;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.util.regex.Pattern;

/** Replaces {@code System.out} or {@code System.err}: prints as before, and also makes events. */
final class TeeStream extends PrintStream {
  private static final Pattern PLUMBING =
      Pattern.compile("java\\.io\\.|sun\\.nio\\.|io\\.logloom\\.container\\.TeeStream");

  private final PrintStream original;
  private final Pattern shipped;

  private TeeStream(PrintStream original, PrintedEvents events, Pattern shipped)
      throws UnsupportedEncodingException {
    // Containers often have no locale, in which the default encoding would print question marks.
    super(new Both(original, events), true, "UTF-8");
    this.original = original;
    this.shipped = shipped;
  }

  /** {@code shipped} matches the start of the names of classes whose bytes make no events. */
  static PrintStream of(PrintStream original, PrintedEvents events, Pattern shipped) {
    try {
      return new TeeStream(original, events, shipped);
    } catch (UnsupportedEncodingException e) {
      throw new IllegalStateException("Every Java platform has UTF-8", e);
    }
  }

  /**
   * Skips console appenders, whose events are already shipped. Finding the caller is slow. But
   * appenders write bytes directly, while {@code print} holds this lock, and so needs no check.
   */
  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (!Thread.holdsLock(this) && isCalledByConsoleAppender()) {
      original.write(bytes, offset, length);
    } else {
      super.write(bytes, offset, length);
    }
  }

  private boolean isCalledByConsoleAppender() {
    for (StackTraceElement call : new Throwable().getStackTrace()) {
      if (!PLUMBING.matcher(call.getClassName()).lookingAt()) {
        return shipped.matcher(call.getClassName()).lookingAt();
      }
    }
    return false;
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
      if (!PublisherThreads.isCurrent()) {
        events.write(bytes, offset, length);
      }
    }

    @Override
    public void flush() {
      original.flush();
    }
  }
}
