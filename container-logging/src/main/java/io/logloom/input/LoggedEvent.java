package io.logloom.input;

import io.logloom.marker.Framework;
import io.logloom.publish.Event;
import io.logloom.publish.SharedPublisher;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An event whose lazy parts are all evaluated, so that encoding never runs the program's code. */
public final class LoggedEvent implements Event {
  private final long epochMillis;
  private final Level level;
  private final String logger;
  private final String thread;
  private final String message;
  private @Nullable String trace;

  /** Names and values in turn. Most events have none. */
  private @Nullable List<String> fields;

  /** A small Bloom filter of the field names, which avoids most searches for a duplicate. */
  private long nameBits;

  public LoggedEvent(
      long epochMillis,
      Level level,
      @Nullable String logger,
      @Nullable String thread,
      @Nullable String message) {
    this.epochMillis = epochMillis;
    this.level = level;
    this.logger = logger == null ? "" : logger;
    this.thread = String.valueOf(thread);
    this.message = String.valueOf(message);
  }

  public LoggedEvent thrown(@Nullable Throwable thrown) {
    if (thrown == null) {
      return this;
    }
    StringWriter text = new StringWriter();
    try {
      thrown.printStackTrace(new PrintWriter(text));
    } catch (RuntimeException brokenToString) {
      text.append(thrown.getClass().getName());
      for (StackTraceElement call : thrown.getStackTrace()) {
        text.append("\n\tat ").append(call.toString());
      }
    }
    return trace(text.toString());
  }

  public LoggedEvent trace(String printed) {
    trace = printed.trim();
    return this;
  }

  /** The last value of a name counts. */
  public LoggedEvent field(@Nullable Object name, @Nullable Object value) {
    if (fields == null) {
      fields = new ArrayList<>();
    }
    String key = describe(name);
    long bit = 1L << key.hashCode();
    boolean mayRepeat = (nameBits & bit) != 0;
    nameBits |= bit;
    for (int i = 0; mayRepeat && i < fields.size(); i += 2) {
      if (fields.get(i).equals(key)) {
        fields.set(i + 1, describe(value));
        return this;
      }
    }
    fields.add(key);
    fields.add(describe(value));
    return this;
  }

  public LoggedEvent fields(@Nullable Map<?, ?> values) {
    if (values != null && !values.isEmpty()) {
      if (fields == null) {
        fields = new ArrayList<>(2 * values.size());
      }
      values.forEach(this::field);
    }
    return this;
  }

  /** A line that is not positive stands for "not known". */
  public LoggedEvent caller(@Nullable String type, @Nullable String method, int line) {
    if (type != null) {
      field(Attributes.CALLER_CLASS, type).field(Attributes.CALLER_METHOD, method);
    }
    return line > 0 ? field(Attributes.CALLER_LINE, line) : this;
  }

  public LoggedEvent caller(@Nullable StackTraceElement call) {
    return call == null
        ? this
        : caller(call.getClassName(), call.getMethodName(), call.getLineNumber());
  }

  /** The caller must then call {@link SharedPublisher#flushIfExiting}. */
  public void addTo(SharedPublisher publisher, Framework framework) {
    publisher.add(this);
    framework.published.add(message, trace);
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
    for (int i = 0; fields != null && i < fields.size(); i += 2) {
      encoder.field(fields.get(i), fields.get(i + 1));
    }
    encoder.end();
  }

  private static String describe(@Nullable Object value) {
    try {
      return String.valueOf(String.valueOf(value)); // A toString may return null.
    } catch (RuntimeException e) {
      return "[toString() threw " + e.getClass().getName() + "]";
    }
  }
}
