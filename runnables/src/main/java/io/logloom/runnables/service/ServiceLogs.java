package io.logloom.runnables.service;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import io.logloom.coordination.levels.LevelWatch;
import io.logloom.core.settings.Settings;
import io.logloom.logback.FallbackAppender;
import io.logloom.logback.LevelOverrides;
import io.logloom.logback.LogbackAdapter;
import io.logloom.logback.Loggers;
import io.logloom.publish.PublisherSettings;
import io.logloom.publish.SharedPublisher;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Ships what one instance of a service logs, and gives it the levels that are set for the service.
 *
 * <p>Shipping, saving and reading these logs must not cause more of them. So the publisher's
 * threads are never shipped, nor is the detail that libraries log for each request they make. For
 * the same reason, our own code logs nothing for a checkpoint that succeeds.
 */
public final class ServiceLogs implements AutoCloseable {
  private static final String OWN_LOGGERS = "io.logloom.";
  private static final InheritableThreadLocal<Object> THREAD_OWNER = new InheritableThreadLocal<>();

  private final SharedPublisher publisher;
  private final FallbackAppender appender;
  private final LevelOverrides overrides;
  private final LevelWatch watch;

  private ServiceLogs(
      Settings settings, SystemService service, int instance, BooleanSupplier isOwnThread) {
    LoggerContext loggers = Loggers.ofThisJvm().orElseThrow();
    Map<String, String> values = new HashMap<>(settings.toMap());
    values.putAll(PublisherSettings.naming(service.stream(), instance));
    PublisherSettings publishing = PublisherSettings.overSystemProperties(values);
    publisher = SharedPublisher.acquire(publishing);
    appender =
        new FallbackAppender(
            loggers,
            publisher,
            publishing.callerData(),
            event -> isOwnThread.getAsBoolean() && !isLibraryDetail(event));
    appender.install();
    overrides = new LevelOverrides(loggers, isOwnThread);
    watch =
        new LevelWatch(settings, service.levels(), Map.of(), InstantSource.system(), overrides::set)
            .start();
  }

  /** For a service that has this JVM to itself. Left open, it ships through the JVM's exit. */
  public static ServiceLogs startForJvm(Settings settings, SystemService service, int instance) {
    ServiceLogs logs = new ServiceLogs(settings, service, instance, () -> true);
    Logger root = Loggers.ofThisJvm().orElseThrow().getLogger(Logger.ROOT_LOGGER_NAME);
    // So that a host's agent does not send a container's log file as well.
    logs.publisher.attach(new LogbackAdapter(root).ofFallback());
    return logs;
  }

  /** For a service in a shared JVM: this thread, and all that descend from it from now on. */
  public static ServiceLogs startForThread(Settings settings, SystemService service, int instance) {
    Object owner = new Object();
    THREAD_OWNER.set(owner);
    return new ServiceLogs(settings, service, instance, () -> owner.equals(THREAD_OWNER.get()));
  }

  private static boolean isLibraryDetail(ILoggingEvent event) {
    return !event.getLevel().isGreaterOrEqual(Level.INFO)
        && !event.getLoggerName().startsWith(OWN_LOGGERS);
  }

  /** Waits a limited time until Kafka has everything. */
  @Override
  public void close() {
    watch.close();
    overrides.set(Map.of());
    appender.uninstall();
    publisher.release();
  }
}
