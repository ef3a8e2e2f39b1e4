package io.logloom.container;

import io.logloom.logback.ProgramLogback;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.SharedPublisher;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ships all that a program logs or prints, once, whatever its Logback configuration says. The
 * settings are the system properties {@code logloom.*}, and those that the launcher hands down.
 */
public final class ContainerLogging {
  /** A short program on a busy node may end before Kafka's client has even started. */
  private static final int STOP_PATIENCE = 4;

  private static @Nullable ContainerLogging started;

  private final SharedPublisher publisher;
  private final Duration stopTimeout;
  private final StandardStreams streams;
  private Consumer<Map<String, String>> overrideLevels = levels -> {};

  private ContainerLogging(PublisherSettings settings) {
    publisher = SharedPublisher.acquire(settings);
    stopTimeout = settings.flushTimeout().multipliedBy(STOP_PATIENCE);
    // First, so that Logback's complaints about its configuration are shipped too.
    streams = StandardStreams.captureBesideLogback(publisher);
  }

  /**
   * To be called before the program's code; further calls do nothing. Throws {@link
   * IllegalArgumentException} for a bad setting.
   */
  public static synchronized void start() {
    if (started != null) {
      return;
    }
    PublisherSettings settings = PublisherSettings.overSystemProperties(Collections.emptyMap());
    ContainerLogging logging = new ContainerLogging(settings);
    started = logging;
    if (hasLogback()) {
      ProgramLogback.adopt(logging.publisher, settings.callerData())
          .ifPresent(overrides -> logging.overrideLevels = overrides);
    }
  }

  /** Lays these levels, by logger, over the program's configuration, in place of earlier ones. */
  public static synchronized void setLevels(Map<String, String> levels) {
    if (started != null) {
      started.overrideLevels.accept(levels);
    }
  }

  /**
   * To be called after the program's code. Waits a limited time until Kafka has everything, and
   * spools the rest. Shipping goes on, for the program's other threads and shutdown hooks.
   */
  public static synchronized void stop() {
    if (started != null) {
      started.streams.flush();
      started.publisher.flush(started.stopTimeout);
    }
  }

  private static boolean hasLogback() {
    try {
      Class.forName(
          "ch.qos.logback.classic.LoggerContext", false, ContainerLogging.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
