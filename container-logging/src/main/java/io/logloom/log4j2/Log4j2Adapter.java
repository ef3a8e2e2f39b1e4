package io.logloom.log4j2;

import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.marker.Framework;
import io.logloom.marker.ShippedOutput;
import io.logloom.record.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.impl.Log4jContextFactory;
import org.apache.logging.log4j.message.MapMessage;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.spi.LoggerContextFactory;
import org.jspecify.annotations.Nullable;

/** One copy of Log4j 2, with all its contexts: its events, levels and files. */
public final class Log4j2Adapter implements FrameworkAdapter {
  private final Map<LoggerContext, ContextLevels> levels = new HashMap<>();

  /** The argument is unused, since a logger's configuration does not lead to its context. */
  public Log4j2Adapter(Object logger) {}

  @Override
  public Framework framework() {
    return Framework.LOG4J_2;
  }

  @Override
  public boolean hasAppender() {
    return LogloomAppender.RUNNING.get() > 0;
  }

  @Override
  public @Nullable LoggedEvent take(Object logger, Object event, boolean callerData) {
    return endsInAnAppenderOfRoot((LoggerConfig) logger)
        ? convert((LogEvent) event, callerData)
        : null;
  }

  private static boolean endsInAnAppenderOfRoot(LoggerConfig logger) {
    if (logger.getName().isEmpty()) {
      return true;
    } else if (logger.isAdditive()) {
      return false;
    }
    LoggerConfig root = logger;
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return !Collections.disjoint(logger.getAppenders().keySet(), root.getAppenders().keySet());
  }

  @Override
  public synchronized void setLevels(Map<String, String> byLogger) {
    if (!byLogger.isEmpty()) {
      contexts().forEach(context -> levels.computeIfAbsent(context, ContextLevels::new));
    }
    levels.values().forEach(context -> context.apply(byLogger));
    if (byLogger.isEmpty()) {
      levels.clear();
    }
  }

  @Override
  public List<ShippedOutput> outputs() {
    List<ShippedOutput> outputs = new ArrayList<>();
    for (LoggerContext context : contexts()) {
      outputs.addAll(new Log4j2Appenders(context.getConfiguration()).outputs(true));
    }
    return outputs;
  }

  static LoggedEvent convert(LogEvent event, boolean callerData) {
    Message message = event.getMessage();
    LoggedEvent logged =
        new LoggedEvent(
                event.getTimeMillis(),
                levelOf(event.getLevel()),
                event.getLoggerName(),
                event.getThreadName(),
                message.getFormattedMessage())
            .thrown(event.getThrown());
    if (!event.getContextData().isEmpty()) {
      logged.fields(event.getContextData().toMap());
    }
    if (event.getContextStack().getDepth() > 0) {
      logged.field("ndc", String.join(" ", event.getContextStack().asList()));
    }
    if (message instanceof MapMessage) {
      logged.fields(((MapMessage<?, ?>) message).getData());
    }
    return callerData ? logged.caller(event.getSource()) : logged;
  }

  /** A custom level counts as the standard one that Log4j gives it. */
  private static Level levelOf(org.apache.logging.log4j.Level log4j) {
    switch (log4j.getStandardLevel()) {
      case OFF:
      case FATAL:
        return Level.FATAL;
      case ERROR:
        return Level.ERROR;
      case WARN:
        return Level.WARN;
      case INFO:
        return Level.INFO;
      case DEBUG:
        return Level.DEBUG;
      default:
        return Level.TRACE;
    }
  }

  private static List<LoggerContext> contexts() {
    LoggerContextFactory factory = LogManager.getFactory();
    return factory instanceof Log4jContextFactory
        ? ((Log4jContextFactory) factory).getSelector().getLoggerContexts()
        : Collections.emptyList();
  }
}
