package io.logloom.input;

import io.logloom.marker.Framework;
import io.logloom.publish.Input;
import org.jspecify.annotations.Nullable;

/**
 * The Java agent's access to one copy of a logging framework. An implementation needs a public
 * constructor that takes any of the framework's loggers, as an {@code Object}.
 */
public interface FrameworkAdapter extends Input {
  Framework framework();

  /** Whether the program has configured our appender. The agent then ships nothing itself. */
  boolean hasAppender();

  /** Converts the event that a logger is passing on. Null if this call should not ship it. */
  @Nullable LoggedEvent take(Object logger, Object event, boolean callerData);
}
