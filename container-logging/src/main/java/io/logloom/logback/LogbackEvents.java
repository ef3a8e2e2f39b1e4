package io.logloom.logback;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import io.logloom.input.LoggedEvent;
import io.logloom.record.Level;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.KeyValuePair;

/** Turns Logback's events into ours. */
final class LogbackEvents {
  private static final boolean HAS_KEY_VALUE_PAIRS =
      Arrays.stream(ILoggingEvent.class.getMethods())
          .anyMatch(method -> method.getName().equals("getKeyValuePairs"));

  private LogbackEvents() {}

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
