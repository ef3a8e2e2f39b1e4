package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import io.logloom.publish.Input;
import io.logloom.publish.SharedPublisher;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Connects a program's Logback. A separate class, so that its caller loads without Logback. */
public final class ProgramLogback {
  private ProgramLogback() {}

  /** Ships Logback's events, and returns a setter for level overrides. Empty without Logback. */
  public static Optional<Consumer<Map<String, String>>> adopt(
      SharedPublisher publisher, boolean callerData) {
    return Loggers.ofThisJvm().map(loggers -> adopt(loggers, publisher, callerData));
  }

  private static Consumer<Map<String, String>> adopt(
      LoggerContext loggers, SharedPublisher publisher, boolean callerData) {
    new FallbackAppender(loggers, publisher, callerData, event -> true).install();
    LogbackAdapter logback = new LogbackAdapter(loggers.getLogger(Logger.ROOT_LOGGER_NAME));
    Input fallback = logback.ofFallback();
    publisher.attach(fallback);
    SharedPublisher.markers().renew(fallback);
    return logback::setLevels;
  }
}
