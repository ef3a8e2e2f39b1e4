package io.logloom.input;

import io.logloom.publish.Input;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a logging framework, as the Java agent sees it. A tap has a public constructor that
 * takes any of the framework's loggers, as an {@code Object}.
 */
public interface FrameworkAdapter extends Input {
  /** Whether the program has configured our appender, and so has chosen what is shipped. */
  boolean hasAppender();

  /** The event that a logger is passing on, unless this is not the call that should ship it. */
  @Nullable LoggedEvent take(Object logger, Object event, boolean callerData);
}
