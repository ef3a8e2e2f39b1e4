package io.logloom.runnables.pipeline;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextVO;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.status.Status;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.Settings;
import io.logloom.logback.Loggers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pipeline's started appenders, and which events go to which. */
final class Appenders {
  /** Where a logger's events go, from which level on. */
  record Route(Level threshold, List<CheckedAppender> appenders) {
    boolean takes(Level level) {
      return !appenders.isEmpty() && level.isGreaterOrEqual(threshold);
    }
  }

  private final LoggerContext context;
  private final Map<Appender<ILoggingEvent>, CheckedAppender> appenders = new LinkedHashMap<>();
  private final LoadingCache<String, Route> routes;
  private volatile @Nullable Status error;

  Appenders(LoggerContext context, Settings settings) {
    this.context = context;
    for (Logger logger : context.getLoggerList()) {
      logger.iteratorForAppenders().forEachRemaining(this::checked);
    }
    routes =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(settings.get(PipelineSettings.LOGGER_CACHE_SIZE))
            .expireAfterWrite(settings.get(PipelineSettings.LOGGER_CACHE_EXPIRATION))
            .build(CacheLoader.from(this::findRoute));
    context
        .getStatusManager()
        .add(
            (Status status) -> {
              if (status.getLevel() == Status.ERROR && error == null) {
                error = status;
              }
            });
  }

  Route routeOf(String logger) {
    return routes.getUnchecked(logger);
  }

  Collection<CheckedAppender> all() {
    return appenders.values();
  }

  LoggerContextVO contextView() {
    return context.getLoggerContextRemoteView();
  }

  /** Logback's own appenders do not throw: they report an error, drop events, and may stop. */
  void checkHealth() throws IOException {
    Status reported = error;
    if (reported != null) {
      Throwable cause = reported.getThrowable();
      throw new IOException(
          reported.getMessage() + (cause == null ? "" : " (" + cause + ")"), cause);
    }
    for (CheckedAppender each : all()) {
      if (!each.appender.isStarted()) {
        throw new IOException("The " + each + " has stopped");
      }
    }
  }

  /** Makes no loggers, because a context never forgets one, and senders choose their names. */
  private Route findRoute(String name) {
    List<Logger> lineage = Loggers.lineage(context, name);
    List<CheckedAppender> reached = new ArrayList<>();
    for (Logger logger : lineage) {
      logger.iteratorForAppenders().forEachRemaining(appender -> reached.add(checked(appender)));
      if (!logger.isAdditive()) {
        break;
      }
    }
    return new Route(lineage.get(0).getEffectiveLevel(), List.copyOf(reached));
  }

  private CheckedAppender checked(Appender<ILoggingEvent> appender) {
    return appenders.computeIfAbsent(appender, CheckedAppender::new);
  }
}
