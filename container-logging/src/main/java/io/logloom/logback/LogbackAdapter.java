package io.logloom.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.Appender;
import io.logloom.input.FrameworkAdapter;
import io.logloom.input.LoggedEvent;
import io.logloom.marker.Framework;
import io.logloom.marker.ShippedOutput;
import io.logloom.publish.Input;
import io.logloom.record.Level;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.KeyValuePair;

/** One Logback context: its events, levels and files. */
public final class LogbackAdapter implements FrameworkAdapter {
  private static final boolean HAS_KEY_VALUE_PAIRS =
      Arrays.stream(ILoggingEvent.class.getMethods())
          .anyMatch(method -> method.getName().equals("getKeyValuePairs"));

  private final Logger root;
  private final LevelOverrides overrides;

  public LogbackAdapter(Object logger) {
    LoggerContext loggers = ((Logger) logger).getLoggerContext();
    root = loggers.getLogger(Logger.ROOT_LOGGER_NAME);
    overrides = new LevelOverrides(loggers, () -> true);
  }

  @Override
  public Framework framework() {
    return Framework.LOGBACK;
  }

  @Override
  public boolean hasAppender() {
    return LogloomAppender.RUNNING.get() > 0;
  }

  @Override
  public @Nullable LoggedEvent take(Object logger, Object event, boolean callerData) {
    return endsInAnAppenderOfRoot((Logger) logger)
        ? convert((ILoggingEvent) event, callerData)
        : null;
  }

  private boolean endsInAnAppenderOfRoot(Logger logger) {
    if (logger.getName().equals(Logger.ROOT_LOGGER_NAME)) {
      return true;
    } else if (logger.isAdditive()) {
      return false;
    }
    for (Iterator<Appender<ILoggingEvent>> all = logger.iteratorForAppenders(); all.hasNext(); ) {
      if (root.isAttached(all.next())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void setLevels(Map<String, String> levels) {
    overrides.set(levels);
  }

  /** The input of a {@link FallbackAppender}, for a caller that sets the levels itself. */
  public Input ofFallback() {
    return new Input() {
      @Override
      public List<ShippedOutput> outputs() {
        return hasAppender()
            ? Collections.emptyList()
            : new LogbackAppenders(root.getLoggerContext()).outputs(false);
      }
    };
  }

  @Override
  public List<ShippedOutput> outputs() {
    return new LogbackAppenders(root.getLoggerContext()).outputs(true);
  }

  static LoggedEvent convert(ILoggingEvent event, boolean callerData) {
    LoggedEvent logged =
        new LoggedEvent(
                event.getTimeStamp(),
                levelOf(event.getLevel().toInt()),
                event.getLoggerName(),
                event.getThreadName(),
                event.getFormattedMessage())
            .fields(mdcOf(event));
    IThrowableProxy thrown = event.getThrowableProxy();
    if (thrown instanceof ThrowableProxy) {
      logged.thrown(((ThrowableProxy) thrown).getThrowable());
    } else if (thrown != null) {
      logged.trace(ThrowableProxyUtil.asString(thrown));
    }
    List<KeyValuePair> pairs = HAS_KEY_VALUE_PAIRS ? event.getKeyValuePairs() : null;
    if (pairs != null) {
      for (KeyValuePair pair : pairs) {
        logged.field(pair.key, pair.value);
      }
    }
    StackTraceElement[] callers = callerData ? event.getCallerData() : null;
    return callers != null && callers.length > 0 ? logged.caller(callers[0]) : logged;
  }

  private static Level levelOf(int logback) {
    switch (logback) {
      case ch.qos.logback.classic.Level.ERROR_INT:
        return Level.ERROR;
      case ch.qos.logback.classic.Level.WARN_INT:
        return Level.WARN;
      case ch.qos.logback.classic.Level.DEBUG_INT:
        return Level.DEBUG;
      case ch.qos.logback.classic.Level.TRACE_INT:
        return Level.TRACE;
      default:
        return Level.INFO;
    }
  }

  private static @Nullable Map<String, String> mdcOf(ILoggingEvent event) {
    try {
      return event.getMDCPropertyMap();
    } catch (RuntimeException contextWithoutMdcAdapter) {
      return null;
    }
  }
}
