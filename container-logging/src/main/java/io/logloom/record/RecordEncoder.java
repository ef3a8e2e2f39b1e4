package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one source's events into Kafka records, with no garbage per event. Not thread-safe.
 *
 * <pre>{@code
 * encoder.begin(number, epochNanos, Level.INFO, logger).message(text).thread(name).end();
 * if (encoder.isFull()) {
 *   send(encoder.finish());
 * }
 * }</pre>
 *
 * <p>Byte slices must be valid UTF-8. A text over its limit keeps its head and tail, and the event
 * is flagged with {@link Attributes#ORIGINAL_BYTES}. So a record that is finished once it is full
 * stays under Kafka's default limit of 1 MiB, whatever was logged.
 */
public final class RecordEncoder {
  /** The most that is kept of a message, and of a throwable. */
  public static final int MAX_TEXT_BYTES = 256 * 1024;

  /** A record is full from this size on. */
  public static final int FULL_BYTES = 256 * 1024;

  private static final int MAX_NAME_BYTES = 1024;
  private static final int MAX_FIELD_BYTES = 16 * 1024;
  private static final int MAX_ALL_FIELDS_BYTES = 64 * 1024;

  // Tags from OTLP's logs.proto and common.proto: the field's number, then its wire type.
  private static final int RESOURCE_LOGS = (1 << 3) | 2;
  private static final int RESOURCE = (1 << 3) | 2;
  private static final int RESOURCE_ATTRIBUTE = (1 << 3) | 2;
  private static final int SCOPE_LOGS = (2 << 3) | 2;
  private static final int SCOPE = (1 << 3) | 2;
  private static final int SCOPE_NAME = (1 << 3) | 2;
  private static final int LOG_RECORD = (2 << 3) | 2;
  private static final int TIME = (1 << 3) | 1;
  private static final int SEVERITY = 2 << 3;
  private static final int BODY = (5 << 3) | 2;
  private static final int ATTRIBUTE = (6 << 3) | 2;
  private static final int KEY = (1 << 3) | 2;
  private static final int VALUE = (2 << 3) | 2;
  private static final int STRING_VALUE = (1 << 3) | 2;
  private static final int INT_VALUE = 3 << 3;

  // Bytes left for a length: enough that the content seldom has to be moved.
  private static final int SMALL = 1;
  private static final int MEDIUM = 2;
  private static final int LARGE = 3;

  private static final byte[] THREAD = Attributes.THREAD.getBytes(UTF_8);
  private static final byte[] THROWABLE = Attributes.THROWABLE.getBytes(UTF_8);
  private static final int NONE = -1;

  private final ProtoBuffer out = new ProtoBuffer();
  private final TextWriter texts = new TextWriter(out);
  private final int recordStart;
  private final int resourceEnd;
  private final boolean numbered;

  private int scopeStart = NONE;
  private @Nullable String loggerName;
  private int loggerStart;
  private int loggerLength = NONE;
  private int eventStart = NONE;
  private int fieldBytes;
  private int events;
  private int eventsInScope;
  private int lastEventStart;
  private long lastNumbers;
  private Level lastLevel = Level.INFO;
  private long nextNumber;

  public RecordEncoder(Source source) {
    numbered = source.hasId();
    recordStart = out.open(RESOURCE_LOGS, LARGE);
    int resource = out.open(RESOURCE, MEDIUM);
    attribute(RESOURCE_ATTRIBUTE, Attributes.VERSION, Attributes.CURRENT_VERSION);
    if (numbered) {
      attribute(RESOURCE_ATTRIBUTE, Attributes.SOURCE, source.id());
    }
    attribute(RESOURCE_ATTRIBUTE, Attributes.NAMESPACE, source.stream().namespace());
    attribute(RESOURCE_ATTRIBUTE, Attributes.APPLICATION, source.stream().application());
    attribute(RESOURCE_ATTRIBUTE, Attributes.PROGRAM, source.stream().program());
    source.context().forEach((key, value) -> attribute(RESOURCE_ATTRIBUTE, key, value));
    out.close(resource, MEDIUM);
    resourceEnd = out.size();
  }

  /** Starts an event, which lasts until {@link #end}. An empty logger means that it has none. */
  public RecordEncoder begin(long number, long epochNanos, Level level, String logger) {
    discardUnendedEvent();
    if (!logger.equals(loggerName)) {
      int scope = openScope();
      texts.writeName(SCOPE_NAME, logger, MAX_NAME_BYTES);
      out.close(scope, SMALL);
      loggerName = logger;
    }
    return openEvent(number, epochNanos, level);
  }

  /** Starts an event whose logger is a slice of bytes. */
  public RecordEncoder begin(
      long number, long epochNanos, Level level, byte[] logger, int offset, int length) {
    discardUnendedEvent();
    if (length != loggerLength || !out.holds(loggerStart, logger, offset, length)) {
      int scope = openScope();
      texts.write(SCOPE_NAME, logger, offset, length, MAX_NAME_BYTES);
      out.close(scope, SMALL);
      loggerStart = out.size() - length;
      loggerLength = length <= MAX_NAME_BYTES ? length : NONE;
    }
    return openEvent(number, epochNanos, level);
  }

  public RecordEncoder message(String text) {
    stringValue(BODY, text, MAX_TEXT_BYTES);
    return this;
  }

  public RecordEncoder message(byte[] text, int offset, int length) {
    stringValue(BODY, text, offset, length, MAX_TEXT_BYTES);
    return this;
  }

  public RecordEncoder thread(String name) {
    int attribute = openAttribute(THREAD);
    int any = out.open(VALUE, SMALL);
    texts.writeName(STRING_VALUE, name, MAX_NAME_BYTES);
    out.close(any, SMALL);
    out.close(attribute, SMALL);
    return this;
  }

  public RecordEncoder thread(byte[] name, int offset, int length) {
    int attribute = openAttribute(THREAD);
    stringValue(VALUE, name, offset, length, MAX_NAME_BYTES);
    out.close(attribute, SMALL);
    return this;
  }

  /** Adds a stack trace as {@code printStackTrace} prints it, without the last line break. */
  public RecordEncoder throwable(String trace) {
    int attribute = openAttribute(THROWABLE);
    stringValue(VALUE, trace, MAX_TEXT_BYTES);
    out.close(attribute, SMALL);
    return this;
  }

  public RecordEncoder throwable(byte[] trace, int offset, int length) {
    int attribute = openAttribute(THROWABLE);
    stringValue(VALUE, trace, offset, length, MAX_TEXT_BYTES);
    out.close(attribute, SMALL);
    return this;
  }

  /**
   * Adds a field, unless the event's fields have reached their size limit. A key that is reserved
   * for Logloom gets an underscore in front.
   */
  public RecordEncoder field(String key, String value) {
    if (fieldBytes >= MAX_ALL_FIELDS_BYTES) {
      return omitted(TextWriter.utf8Length(key) + TextWriter.utf8Length(value));
    }
    int field = openField(key);
    stringValue(VALUE, value, MAX_FIELD_BYTES);
    return closeField(field);
  }

  public RecordEncoder field(String key, byte[] value, int offset, int length) {
    if (fieldBytes >= MAX_ALL_FIELDS_BYTES) {
      return omitted(TextWriter.utf8Length(key) + length);
    }
    int field = openField(key);
    stringValue(VALUE, value, offset, length, MAX_FIELD_BYTES);
    return closeField(field);
  }

  /** Adds an integer attribute, with no size limit. Only for Logloom's own keys. */
  public RecordEncoder field(String key, long value) {
    attribute(ATTRIBUTE, key, value);
    return this;
  }

  /** Records how many numbers the event uses up: its own, and those just before. */
  public RecordEncoder usingUp(long numbers) {
    lastNumbers = numbers;
    return field(Attributes.NUMBERS, numbers);
  }

  /** Records the time that the event gave, if that could not be used. */
  public RecordEncoder claimedTime(String text) {
    return ownField(Attributes.CLAIMED_TIME, text);
  }

  /** Adds a text under one of Logloom's own keys. */
  public RecordEncoder ownField(String key, String text) {
    attribute(ATTRIBUTE, key, text);
    return this;
  }

  /** Records that the caller has already cut this many bytes out of the event. */
  public RecordEncoder omitted(long bytes) {
    texts.omit(bytes);
    return this;
  }

  /** Ends the event. One that is never ended, because its writer threw, is left out. */
  public void end() {
    if (texts.hasCut()) {
      field(Attributes.ORIGINAL_BYTES, texts.offeredBytes());
    }
    out.close(eventStart, MEDIUM);
    lastEventStart = eventStart;
    eventStart = NONE;
    nextNumber++;
    events++;
    eventsInScope++;
  }

  /** The level of the event that has just been ended. */
  public Level lastLevel() {
    return lastLevel;
  }

  public long lastNumber() {
    return nextNumber - 1;
  }

  /** See {@link #usingUp}. */
  public long lastNumbers() {
    return lastNumbers;
  }

  /** Takes back the event that has just been ended. */
  public void removeLast() {
    eventStart = lastEventStart;
    discardUnendedEvent();
    events--;
    if (--eventsInScope == 0) {
      out.truncate(scopeStart - MEDIUM - 1);
      scopeStart = NONE;
      closeScope();
    }
  }

  public int events() {
    return events;
  }

  public int size() {
    return out.size();
  }

  /** Whether the record should be finished before another event is added. */
  public boolean isFull() {
    return out.size() >= FULL_BYTES;
  }

  /** Returns the record, and starts the next. */
  public byte[] finish() {
    return finish(Collections.singletonList(this));
  }

  /** Finishes several sources' events as one record. Protocol buffers in a row parse as one. */
  public static byte[] finish(List<RecordEncoder> encoders) {
    int size = 0;
    for (RecordEncoder encoder : encoders) {
      encoder.closeRecord();
      size += encoder.size();
    }
    ByteBuffer record = ByteBuffer.allocate(size);
    for (RecordEncoder encoder : encoders) {
      encoder.out.copyTo(record);
      encoder.out.truncate(encoder.resourceEnd);
      encoder.events = 0;
    }
    return record.array();
  }

  private void closeRecord() {
    discardUnendedEvent();
    closeScope();
    if (out.size() - recordStart >= 1 << (7 * LARGE)) {
      throw new IllegalStateException("A record must be finished once it is full");
    }
    out.close(recordStart, LARGE);
  }

  private int openScope() {
    closeScope();
    eventsInScope = 0;
    scopeStart = out.open(SCOPE_LOGS, MEDIUM);
    return out.open(SCOPE, SMALL);
  }

  private void closeScope() {
    if (scopeStart != NONE) {
      out.close(scopeStart, MEDIUM);
    }
    scopeStart = NONE;
    loggerName = null;
    loggerLength = NONE;
  }

  private RecordEncoder openEvent(long number, long epochNanos, Level level) {
    eventStart = out.open(LOG_RECORD, MEDIUM);
    out.fixed64(TIME, epochNanos);
    out.varint(SEVERITY, level.severity());
    lastLevel = level;
    lastNumbers = 1;
    if (numbered && (events == 0 || number != nextNumber)) {
      field(Attributes.NUMBER, number);
    }
    nextNumber = number;
    fieldBytes = 0;
    texts.reset();
    return this;
  }

  private void discardUnendedEvent() {
    if (eventStart != NONE) {
      out.truncate(eventStart - MEDIUM - 1);
      eventStart = NONE;
      nextNumber = NONE;
    }
  }

  private int openField(String key) {
    boolean reserved =
        key.startsWith("logloom.")
            || key.equals(Attributes.THREAD)
            || key.equals(Attributes.THROWABLE);
    int field = out.open(ATTRIBUTE, SMALL);
    texts.writeName(KEY, reserved ? "_" + key : key, MAX_NAME_BYTES);
    return field;
  }

  private RecordEncoder closeField(int field) {
    out.close(field, SMALL);
    fieldBytes += out.size() - (field - SMALL - 1);
    return this;
  }

  private int openAttribute(byte[] key) {
    int attribute = out.open(ATTRIBUTE, SMALL);
    out.varint(KEY, key.length);
    out.append(key, 0, key.length);
    return attribute;
  }

  private void attribute(int tag, String key, String value) {
    int attribute = out.open(tag, SMALL);
    texts.writeName(KEY, key, MAX_NAME_BYTES);
    stringValue(VALUE, value, MAX_FIELD_BYTES);
    out.close(attribute, SMALL);
  }

  private void attribute(int tag, String key, long value) {
    int attribute = out.open(tag, SMALL);
    texts.write(KEY, key, MAX_NAME_BYTES);
    int any = out.open(VALUE, SMALL);
    out.varint(INT_VALUE, value);
    out.close(any, SMALL);
    out.close(attribute, SMALL);
  }

  private void stringValue(int tag, String text, int maxBytes) {
    int lengthBytes = TextWriter.lengthBytes(text.length());
    int any = out.open(tag, lengthBytes);
    texts.write(STRING_VALUE, text, maxBytes);
    out.close(any, lengthBytes);
  }

  private void stringValue(int tag, byte[] text, int offset, int length, int maxBytes) {
    int lengthBytes = TextWriter.lengthBytes(length);
    int any = out.open(tag, lengthBytes);
    texts.write(STRING_VALUE, text, offset, length, maxBytes);
    out.close(any, lengthBytes);
  }
}
