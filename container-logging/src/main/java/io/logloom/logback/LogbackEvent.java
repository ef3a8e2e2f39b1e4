package io.logloom.logback;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import io.logloom.publish.Event;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.KeyValuePair;

/** A Logback event with everything lazy worked out, so that encoding runs no foreign code. */
final class LogbackEvent implements Event {
  private static final boolean HAS_KEY_VALUE_PAIRS =
      Arrays.stream(ILoggingEvent.class.getMethods())
          .anyMatch(method -> method.getName().equals("getKeyValuePairs"));

  private final long epochMillis;
  private final Level level;
  private final String logger;
  private final String thread;
  private final String message;
  private final @Nullable String trace;
  private final Map<String, String> fields;

  LogbackEvent(ILoggingEvent event, boolean callerData) {
    IThrowableProxy throwable = event.getThrowableProxy();
    epochMillis = event.getTimeStamp();
    level = levelOf(event.getLevel().toInt());
    logger = String.valueOf(event.getLoggerName());
    thread = String.valueOf(event.getThreadName());
    message = String.valueOf(event.getFormattedMessage());
    trace = throwable == null ? null : print(throwable);
    fields = fieldsOf(event, callerData);
  }

  @Override
  public Level level() {
    return level;
  }

  @Override
  public void encode(RecordEncoder encoder, long number) {
    encoder.begin(number, TimeUnit.MILLISECONDS.toNanos(epochMillis), level, logger);
    encoder.message(message).thread(thread);
    if (trace != null) {
      encoder.throwable(trace);
    }
    if (!fields.isEmpty()) {
      fields.forEach((key, value) -> encoder.field(String.valueOf(key), String.valueOf(value)));
    }
    encoder.end();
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

  private static String print(IThrowableProxy proxy) {
    if (!(proxy instanceof ThrowableProxy)) {
      return ThrowableProxyUtil.asString(proxy).trim();
    }
    try {
      StringWriter text = new StringWriter();
      ((ThrowableProxy) proxy).getThrowable().printStackTrace(new PrintWriter(text));
      return text.toString().trim();
    } catch (RuntimeException brokenToString) {
      return ThrowableProxyUtil.asString(proxy).trim();
    }
  }

  private static Map<String, String> fieldsOf(ILoggingEvent event, boolean callerData) {
    Map<String, String> mdc = mdcOf(event);
    List<KeyValuePair> pairs = HAS_KEY_VALUE_PAIRS ? event.getKeyValuePairs() : null;
    if (pairs == null && !callerData) {
      return mdc;
    }
    Map<String, String> fields = new LinkedHashMap<>(mdc);
    if (pairs != null) {
      for (KeyValuePair pair : pairs) {
        fields.put(pair.key, describe(pair.value));
      }
    }
    StackTraceElement[] callers = callerData ? event.getCallerData() : null;
    if (callers != null && callers.length > 0) {
      fields.put(Attributes.CALLER_CLASS, callers[0].getClassName());
      fields.put(Attributes.CALLER_METHOD, callers[0].getMethodName());
      fields.put(Attributes.CALLER_LINE, String.valueOf(callers[0].getLineNumber()));
    }
    return fields;
  }

  private static Map<String, String> mdcOf(ILoggingEvent event) {
    try {
      Map<String, String> mdc = event.getMDCPropertyMap();
      return mdc == null ? Collections.emptyMap() : mdc;
    } catch (RuntimeException contextWithoutMdcAdapter) {
      return Collections.emptyMap();
    }
  }

  private static String describe(@Nullable Object value) {
    try {
      return String.valueOf(value);
    } catch (RuntimeException e) {
      return "[toString() threw " + e.getClass().getName() + "]";
    }
  }
}
