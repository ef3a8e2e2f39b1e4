package io.logloom.benchmarks.appender;

import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import io.cdap.cdap.logging.serialize.LoggingEventSerializer;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.record.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.ThreadContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.spi.LocationAwareLogger;

/** How a program logs a line, with all that can be looked up beforehand looked up. */
enum Framework {
  LOGBACK("logback.configurationFile", MDC::put) {
    @Override
    Runnable call(CorpusEvent line, @Nullable Throwable thrown) {
      LocationAwareLogger logger = (LocationAwareLogger) LoggerFactory.getLogger(line.logger());
      int level = org.slf4j.event.Level.valueOf(withoutFatal(line)).toInt();
      String message = line.message();
      return () -> logger.log(null, "", level, message, null, thrown);
    }
  },
  LOG4J2("log4j2.configurationFile", ThreadContext::put) {
    @Override
    Runnable call(CorpusEvent line, @Nullable Throwable thrown) {
      var logger = LogManager.getLogger(line.logger());
      var level = org.apache.logging.log4j.Level.valueOf(line.level().name());
      String message = line.message();
      return () -> logger.log(level, message, thrown);
    }
  },
  LOG4J1("log4j.configuration", org.apache.log4j.MDC::put) {
    @Override
    Runnable call(CorpusEvent line, @Nullable Throwable thrown) {
      var logger = org.apache.log4j.Logger.getLogger(line.logger());
      var level = org.apache.log4j.Level.toLevel(line.level().name());
      String message = line.message();
      return () -> logger.log(level, message, thrown);
    }
  },
  JUL("java.util.logging.config.file", (key, value) -> {}) {
    @Override
    Runnable call(CorpusEvent line, @Nullable Throwable thrown) {
      var logger = java.util.logging.Logger.getLogger(line.logger());
      var level =
          switch (line.level()) {
            case TRACE, DEBUG -> java.util.logging.Level.FINE;
            case INFO -> java.util.logging.Level.INFO;
            case WARN -> java.util.logging.Level.WARNING;
            case ERROR, FATAL -> java.util.logging.Level.SEVERE;
          };
      String message = line.message();
      return () -> logger.log(level, message, thrown);
    }
  },
  /** No logger and no appender: only an event with the fewest tags that CDAP accepts, as bytes. */
  CDAP_SERIALIZER(LOGBACK.configurationProperty, (key, value) -> {}) {
    private final ThreadLocal<LoggingEventSerializer> serializers =
        ThreadLocal.withInitial(LoggingEventSerializer::new);
    private final Map<Map<String, String>, Map<String, String>> tagged = new HashMap<>();

    @Override
    Runnable call(CorpusEvent line, @Nullable Throwable thrown) {
      var level = ch.qos.logback.classic.Level.toLevel(withoutFatal(line));
      Map<String, String> mdc = tagged.computeIfAbsent(line.fields(), Framework::withCdapsTags);
      return () -> {
        LoggingEvent event = new LoggingEvent();
        event.setTimeStamp(line.millis());
        event.setLevel(level);
        event.setThreadName("main");
        event.setLoggerName(line.logger());
        event.setMessage(line.message());
        event.setMDCPropertyMap(mdc);
        if (thrown != null) {
          event.setThrowableProxy(new ThrowableProxy(thrown));
        }
        if (serializers.get().toBytes(event).length < line.message().length()) {
          throw new IllegalStateException("CDAP's record lacks the message of " + line);
        }
      };
    }
  };

  final String configurationProperty;
  final BiConsumer<String, String> putInMdc;

  Framework(String configurationProperty, BiConsumer<String, String> putInMdc) {
    this.configurationProperty = configurationProperty;
    this.putInMdc = putInMdc;
  }

  abstract Runnable call(CorpusEvent line, @Nullable Throwable thrown);

  private static String withoutFatal(CorpusEvent line) {
    return (line.level() == Level.FATAL ? Level.ERROR : line.level()).name();
  }

  private static Map<String, String> withCdapsTags(Map<String, String> fields) {
    Map<String, String> mdc = new HashMap<>(fields);
    mdc.putAll(Map.of(".namespaceId", "default", ".applicationId", "Shop", ".workerid", "Billing"));
    return mdc;
  }
}
