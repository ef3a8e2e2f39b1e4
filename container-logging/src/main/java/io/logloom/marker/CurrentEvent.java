package io.logloom.marker;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the Java agent did with the event that this thread is passing to the appenders. */
public final class CurrentEvent {
  private static final ThreadLocal<CurrentEvent> OF_THREAD =
      ThreadLocal.withInitial(CurrentEvent::new);

  /** Null if the agent does not know, as on an asynchronous appender's thread. */
  @Nullable Framework framework;

  boolean published;

  /** Null unless the thread is in one of the {@link LoggingCalls}. */
  @Nullable AtomicLong countedIn;

  private CurrentEvent() {}

  public static void set(@Nullable Framework framework, boolean published) {
    CurrentEvent current = OF_THREAD.get();
    current.framework = framework;
    current.published = published;
  }

  static CurrentEvent get() {
    return OF_THREAD.get();
  }
}
