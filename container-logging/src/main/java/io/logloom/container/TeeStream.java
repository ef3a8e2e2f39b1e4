package io.logloom.container;

import io.logloom.marker.Framework;
import io.logloom.marker.PrintedFile;
import io.logloom.publish.PublisherThreads;
import io.logloom.publish.SharedPublisher;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Replaces {@code System.out} or {@code System.err}: prints as before, and also makes events. */
final class TeeStream extends PrintStream {
  private final Both both;
  private final Set<Framework> shipped;

  private TeeStream(Both both, Set<Framework> shipped) throws UnsupportedEncodingException {
    // Containers often have no locale, in which the default encoding would print question marks.
    super(both, true, "UTF-8");
    this.both = both;
    this.shipped = shipped;
  }

  /**
   * @param file what the original stream leads to, if that has a marker
   * @param shipped the frameworks whose console output makes no events
   */
  static PrintStream of(
      PrintStream original,
      @Nullable PrintedFile file,
      PrintedEvents events,
      Set<Framework> shipped) {
    try {
      return new TeeStream(new Both(original, file, events), shipped);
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
    Framework caller = Thread.holdsLock(this) ? null : callingFramework();
    if (caller != null && shipped.contains(caller)) {
      try {
        both.log(bytes, offset, length, caller);
      } catch (IOException e) {
        setError();
      }
    } else {
      super.write(bytes, offset, length);
    }
  }

  /** In one write, since a subclass of {@code PrintStream} gets two. */
  @Override
  public void println(String line) {
    print(line + System.lineSeparator());
  }

  /** Takes no lock. A checkpoint waits for a console appender, and a printing thread for that. */
  @Override
  public void flush() {
    both.flush();
  }

  private static @Nullable Framework callingFramework() {
    for (StackTraceElement call : new Throwable().getStackTrace()) {
      String type = call.getClassName();
      if (!type.startsWith("java.io.")
          && !type.startsWith("sun.nio.")
          && !type.startsWith(TeeStream.class.getName())) {
        return Framework.ofWriter(type);
      }
    }
    return null;
  }

  private static final class Both extends OutputStream {
    private final PrintStream original;
    private final @Nullable PrintedFile file;
    private final PrintedEvents events;
    private final LongSupplier published;

    Both(PrintStream original, @Nullable PrintedFile file, PrintedEvents events) {
      this.original = original;
      this.file = file;
      this.events = events;
      this.published = events::published;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      boolean makesEvents = !PublisherThreads.isCurrent();
      if (file != null && makesEvents) {
        file.print(original, bytes, offset, length, events.received() + length, published);
      } else {
        original.write(bytes, offset, length);
      }
      if (makesEvents) {
        events.write(bytes, offset, length);
        SharedPublisher.markers().afterWrite();
      }
    }

    void log(byte[] bytes, int offset, int length, Framework framework) throws IOException {
      if (file != null && !PublisherThreads.isCurrent()) {
        file.log(original, bytes, offset, length, framework);
        SharedPublisher.markers().afterWrite();
      } else {
        original.write(bytes, offset, length);
      }
    }

    @Override
    public void flush() {
      original.flush();
    }
  }
}
