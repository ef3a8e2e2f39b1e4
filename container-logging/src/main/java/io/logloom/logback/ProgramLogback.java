package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import io.logloom.publish.Input;
import io.logloom.publish.SharedPublisher;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes charge of a program's Logback, for a caller that must load where there is none. */
public final class ProgramLogback {
  private ProgramLogback() {}

  /** Ships its events, and returns what overrides its levels, unless SLF4J does not use it. */
  public static Optional<Consumer<Map<String, String>>> adopt(
      SharedPublisher publisher, boolean callerData) {
    return Loggers.ofThisJvm().map(loggers -> adopt(loggers, publisher, callerData));
  }

  private static Consumer<Map<String, String>> adopt(
      LoggerContext loggers, SharedPublisher publisher, boolean callerData) {
    new FallbackAppender(loggers, publisher, callerData, event -> true).install();
    LogbackAdapter logback = new LogbackAdapter(loggers.getLogger(Logger.ROOT_LOGGER_NAME));
    // Its levels come from ZooKeeper, through the caller, so the publisher gets only its files.
    publisher.attach(
        new Input() {
          @Override
          public Collection<Path> loggedFiles() {
            return logback.loggedFiles();
          }
        });
    publisher.renewMarkers();
    return logback::setLevels;
  }
}
