package io.logloom.text;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;

/** The event that an {@link EventAssembler} is building. It is reused for the next one. */
public final class TextEvent {
  final BoundedText message = new BoundedText();
  final BoundedText trace = new BoundedText();
  private final BoundedText names = new BoundedText();
  private boolean hasHeader;
  private long epochNanos;
  private Level level = Level.INFO;
  private int codeLine;
  private int loggerLength;

  TextEvent() {}

  /** Whether the text gave the event's time. */
  public boolean hasHeader() {
    return hasHeader;
  }

  /** The time in the header, if there was one. */
  public long epochNanos() {
    return epochNanos;
  }

  public boolean hasTrace() {
    return trace.length > 0;
  }

  public Level level() {
    return level;
  }

  /** Begins the event with the logger and thread that its header named. The caller ends it. */
  public RecordEncoder begin(RecordEncoder encoder, long number, long timeNanos) {
    encoder.begin(number, timeNanos, level, names.bytes, 0, loggerLength);
    writeText(encoder);
    if (names.length > loggerLength) {
      encoder.thread(names.bytes, loggerLength, names.length - loggerLength);
    }
    return codeLine > 0 ? encoder.field(Attributes.CALLER_LINE, String.valueOf(codeLine)) : encoder;
  }

  /** Adds the message and the stack trace to an event that the caller has begun. */
  public RecordEncoder writeText(RecordEncoder encoder) {
    encoder.message(message.bytes, 0, message.length);
    if (trace.length > 0) {
      encoder.throwable(trace.bytes, 0, trace.length);
    }
    return encoder.omitted(message.omitted + trace.omitted);
  }

  void start(Header header, byte[] line) {
    start(header.level);
    hasHeader = true;
    epochNanos = header.epochNanos;
    codeLine = header.codeLine;
    names.append(line, header.loggerFrom, header.loggerTo);
    loggerLength = names.length;
    names.append(line, header.threadFrom, header.threadTo);
  }

  void start(Level guessed) {
    message.clear();
    trace.clear();
    names.clear();
    hasHeader = false;
    level = guessed;
    codeLine = 0;
    loggerLength = 0;
  }
}
