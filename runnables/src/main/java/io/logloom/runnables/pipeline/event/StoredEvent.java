package io.logloom.runnables.pipeline.event;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.LoggerContextVO;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.parsers.cdap.CdapEvent;
import io.logloom.parsers.cdap.CdapTags;
import io.logloom.record.Attributes;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.KeyValuePair;

/**
 * A copy of one row of a batch, as a Logback event. Its MDC has its fields, and where it comes from
 * under CDAP's tags. What few appenders ask for is worked out when they do.
 */
public final class StoredEvent implements ILoggingEvent {
  private static final String[] NO_FIELDS = {};
  private static final StackTraceElement[] NO_CALLERS = {};

  private final LoggerContextVO context;
  private final Origin origin;
  private final long time;
  private final long number;
  private final Level level;
  private final String logger;
  private final String thread;
  private final String message;
  private final String trace;

  /** Keys and values in turn. */
  private final String[] fields;

  private @Nullable Map<String, String> mdc;

  /** {@code context} stands in for that of the program, which events do not carry. */
  public StoredEvent(EventBatch batch, int row, LoggerContextVO context) {
    this.context = context;
    origin = batch.originOf(row);
    time = batch.time.get(row);
    number = batch.number.get(row);
    level = levelOf(batch.levelOf(row));
    logger = batch.names.texts().get(batch.logger.get(row));
    thread = batch.names.texts().get(batch.thread.get(row));
    message = batch.message.get(row);
    trace = batch.throwable.length(row) == 0 ? "" : batch.throwable.get(row);
    int first = batch.fieldEnd.startOf(row);
    int count = batch.fieldEnd.get(row) - first;
    fields = count == 0 ? NO_FIELDS : new String[2 * count];
    for (int i = 0; i < count; i++) {
      fields[2 * i] = batch.names.texts().get(batch.fieldKey.get(first + i));
      fields[2 * i + 1] = batch.fieldValue.get(first + i);
    }
  }

  /** Logback has no FATAL. */
  public static Level levelOf(io.logloom.record.Level level) {
    return switch (level) {
      case TRACE -> Level.TRACE;
      case DEBUG -> Level.DEBUG;
      case INFO -> Level.INFO;
      case WARN -> Level.WARN;
      case ERROR, FATAL -> Level.ERROR;
    };
  }

  /** Orders events as every reader does: by time, source and number. */
  public static int compare(StoredEvent one, StoredEvent other) {
    int order = Long.compare(one.time, other.time);
    if (order == 0) {
      order = Long.compare(one.origin.source(), other.origin.source());
    }
    return order != 0 ? order : Long.compare(one.number, other.number);
  }

  public StreamId stream() {
    return origin.stream();
  }

  /** About how much heap it takes. */
  public int weight() {
    int characters = logger.length() + thread.length() + message.length() + trace.length();
    for (String text : fields) {
      characters += text.length();
    }
    return 250 + 48 * fields.length + 2 * characters;
  }

  @Override
  public Map<String, String> getMDCPropertyMap() {
    if (mdc == null) {
      Map<String, String> all = new LinkedHashMap<>();
      for (int i = 0; i < fields.length; i += 2) {
        if (!isLogbacksOwn(fields[i])) {
          all.put(fields[i], fields[i + 1]);
        }
      }
      addTags(all);
      mdc = Collections.unmodifiableMap(all);
    }
    return mdc;
  }

  private static boolean isLogbacksOwn(String key) {
    return switch (key) {
      case Attributes.CALLER_CLASS,
          Attributes.CALLER_METHOD,
          Attributes.CALLER_LINE,
          CdapEvent.CALLER_FILE,
          CdapEvent.CALLER_STACK,
          CdapEvent.TEMPLATE,
          CdapEvent.BIRTH_TIME ->
          true;
      default -> false;
    };
  }

  private void addTags(Map<String, String> all) {
    StreamId stream = origin.stream();
    all.put(CdapTags.NAMESPACE, stream.namespace());
    if (stream.namespace().equals("system") && stream.application().equals("services")) {
      all.put(CdapTags.COMPONENT, stream.application());
      all.put(CdapTags.SYSTEM_SERVICE, stream.program());
    } else {
      all.put(CdapTags.APPLICATION, stream.application());
    }
    all.put(".programId", stream.program());
    addIfKnown(all, CdapTags.RUN, origin.run());
    addIfKnown(all, CdapTags.INSTANCE, origin.instance());
    addIfKnown(all, CdapTags.YARN_APPLICATION, origin.yarnApplication());
    addIfKnown(all, CdapTags.CONTAINER, origin.container());
    addIfKnown(all, ".host", origin.host());
    addIfKnown(all, ".file", origin.file());
  }

  private static void addIfKnown(Map<String, String> all, String tag, String value) {
    if (!value.isEmpty()) {
      all.put(tag, value);
    }
  }

  @Override
  public StackTraceElement[] getCallerData() {
    if (!hasCallerData()) {
      return NO_CALLERS;
    }
    String file = field(CdapEvent.CALLER_FILE);
    Integer line = Ints.tryParse(field(Attributes.CALLER_LINE));
    List<StackTraceElement> callers = new ArrayList<>();
    callers.add(
        new StackTraceElement(
            field(Attributes.CALLER_CLASS),
            field(Attributes.CALLER_METHOD),
            file.isEmpty() ? null : file,
            line == null ? -1 : line));
    for (String frame : Splitter.on('\n').omitEmptyStrings().split(field(CdapEvent.CALLER_STACK))) {
      callers.add(PrintedFrame.parse(frame));
    }
    return callers.toArray(NO_CALLERS);
  }

  @Override
  public boolean hasCallerData() {
    return !field(Attributes.CALLER_CLASS).isEmpty();
  }

  @Override
  public @Nullable IThrowableProxy getThrowableProxy() {
    return trace.isEmpty() ? null : PrintedThrowable.parse(trace);
  }

  @Override
  public LoggerContextVO getLoggerContextVO() {
    String birth = field(CdapEvent.BIRTH_TIME);
    Long millis = birth.isEmpty() ? null : Longs.tryParse(birth);
    return millis == null
        ? context
        : new LoggerContextVO(context.getName(), context.getPropertyMap(), millis);
  }

  private String field(String key) {
    for (int i = 0; i < fields.length; i += 2) {
      if (fields[i].equals(key)) {
        return fields[i + 1];
      }
    }
    return "";
  }

  @Override
  public String getThreadName() {
    return thread;
  }

  @Override
  public Level getLevel() {
    return level;
  }

  @Override
  public String getMessage() {
    return message;
  }

  @Override
  public String getFormattedMessage() {
    return message;
  }

  @Override
  public Object @Nullable [] getArgumentArray() {
    return null;
  }

  @Override
  public String getLoggerName() {
    return logger;
  }

  @Override
  public long getTimeStamp() {
    return time;
  }

  @Override
  public int getNanoseconds() {
    return Math.floorMod(time, 1_000) * 1_000_000;
  }

  @Override
  public long getSequenceNumber() {
    return number;
  }

  @Override
  public @Nullable List<Marker> getMarkerList() {
    return null;
  }

  @Override
  public @Nullable List<KeyValuePair> getKeyValuePairs() {
    return null;
  }

  @Override
  @SuppressWarnings("deprecation") // The interface still demands it.
  public Map<String, String> getMdc() {
    return getMDCPropertyMap();
  }

  @Override
  public void prepareForDeferredProcessing() {}

  @Override
  public String toString() {
    return "[" + level + "] " + message;
  }
}
