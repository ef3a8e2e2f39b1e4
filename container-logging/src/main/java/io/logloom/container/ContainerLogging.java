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
 * settings are the system properties {@code logloom.*}, and those from the launcher.
 */
public final class ContainerLogging {
  /** Multiplies the flush timeout: on a busy node, Kafka's client may take that long to start. */
  private static final int STOP_TIMEOUT_FACTOR = 4;

  private static @Nullable ContainerLogging started;

  private final SharedPublisher publisher;
  private final Duration stopTimeout;
  private final StandardStreams streams;
  private Consumer<Map<String, String>> overrideLevels = levels -> {};

  private ContainerLogging(PublisherSettings settings) {
    publisher = SharedPublisher.acquire(settings);
    stopTimeout = settings.flushTimeout().multipliedBy(STOP_TIMEOUT_FACTOR);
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

  /** Overrides the program's configured levels, by logger. Replaces earlier overrides. */
  public static synchronized void setLevels(Map<String, String> levels) {
    if (started != null) {
      started.overrideLevels.accept(started.publisher.takeQuota(levels));
    }
  }

  /**
   * Call it after the program's code. Waits a limited time until Kafka has everything, and spools
   * the rest. Shipping continues, for the program's other threads and shutdown hooks.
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
