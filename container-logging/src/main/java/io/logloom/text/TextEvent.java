package io.logloom.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;

/** The event that an {@link EventAssembler} is building. It is reused for the next one. */
public final class TextEvent {
  private static final int MAX_NOTED_LINES = 1 << 16;

  final BoundedText message = new BoundedText();
  final BoundedText trace = new BoundedText();
  Level level = Level.INFO;

  /** The first line up to its message. Logger and thread are slices of it. */
  private final BoundedText prefix = new BoundedText();

  private final List<String> fields = new ArrayList<>();
  private boolean hasHeader;
  private long epochNanos;
  private int codeLine;
  private int loggerFrom;
  private int loggerLength;
  private int threadFrom;
  private int threadLength;
  private long size;
  private long position;

  /** After each line: the size, and the lengths of message and trace. */
  private long[] lineEnds = new long[3 * 16];

  private int lines;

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

  /** The start of its text, header included, with a character for each byte. */
  public String beginning(int bytes) {
    return new String(prefix.bytes, 0, Math.min(prefix.length, bytes), ISO_8859_1)
        + new String(message.bytes, 0, Math.min(message.length, bytes), ISO_8859_1);
  }

  /** The bytes in its lines, counting each line break as one byte. */
  public long size() {
    return size;
  }

  /** The position that the assembler was given for its last line. */
  public long position() {
    return position;
  }

  /** A checksum of its first line, which stays the same when further lines follow. */
  public long digestOfFirstLine() {
    CRC32 digest = new CRC32();
    digest.update(prefix.bytes, 0, prefix.length);
    digest.update(message.bytes, 0, (int) Math.min(lineEnds[1], RecordEncoder.MAX_TEXT_BYTES));
    return digest.getValue();
  }

  public long digest() {
    CRC32 digest = new CRC32();
    for (BoundedText part : new BoundedText[] {prefix, message, trace}) {
      digest.update(part.bytes, 0, part.length);
    }
    return digest.getValue();
  }

  /** The single lines of an event that was joined by {@link PendingLines}; otherwise none. */
  public List<byte[]> joinedLines() {
    if (hasHeader || hasTrace() || lines == 1) {
      return Collections.emptyList();
    }
    List<byte[]> joined = new ArrayList<>();
    for (int line = 0, from = 0; line < lines; line++) {
      int to = (int) lineEnds[3 * line + 1];
      joined.add(Arrays.copyOfRange(message.bytes, from, to));
      from = to + 1;
    }
    return Collections.unmodifiableList(joined);
  }

  /** Begins the event with all that its header named, and its text. The caller ends it. */
  public RecordEncoder begin(RecordEncoder encoder, long number, long timeNanos) {
    return writeText(beginEmpty(encoder, number, timeNanos));
  }

  /** Whether some of its lines can be sent without the others. */
  public boolean isDivisible() {
    return message.omitted + trace.omitted == 0 && lines < MAX_NOTED_LINES;
  }

  /** Whether any line ends after the first {@linkplain #size size}, up to the second. */
  public boolean hasLinesBetween(long after, long upTo) {
    return linesWithin(after) < linesWithin(upTo);
  }

  /** Like {@link #begin}, with only the lines that end between the two sizes. */
  public RecordEncoder beginPart(
      RecordEncoder encoder, long number, long timeNanos, long after, long upTo) {
    int first = linesWithin(after);
    int last = linesWithin(upTo);
    if (first == 0 && last == lines) {
      return begin(encoder, number, timeNanos);
    }
    int messageFrom = first == 0 ? 0 : (int) lineEnds[3 * first - 2];
    int messageTo = (int) lineEnds[3 * last - 2];
    int traceFrom = first == 0 ? 0 : (int) lineEnds[3 * first - 1];
    int traceTo = (int) lineEnds[3 * last - 1];
    // Without the line break that joined it to the part before.
    messageFrom += messageFrom > 0 && messageFrom < messageTo ? 1 : 0;
    traceFrom += traceFrom > 0 && traceFrom < traceTo ? 1 : 0;
    beginEmpty(encoder, number, timeNanos)
        .message(message.bytes, messageFrom, messageTo - messageFrom);
    return traceFrom < traceTo
        ? encoder.throwable(trace.bytes, traceFrom, traceTo - traceFrom)
        : encoder;
  }

  /** Adds the message and the stack trace to an event that the caller has begun. */
  public RecordEncoder writeText(RecordEncoder encoder) {
    encoder.message(message.bytes, 0, message.length);
    if (trace.length > 0) {
      encoder.throwable(trace.bytes, 0, trace.length);
    }
    return encoder.omitted(message.omitted + trace.omitted);
  }

  private RecordEncoder beginEmpty(RecordEncoder encoder, long number, long timeNanos) {
    encoder.begin(number, timeNanos, level, prefix.bytes, loggerFrom, loggerLength);
    if (threadLength > 0) {
      encoder.thread(prefix.bytes, threadFrom, threadLength);
    }
    for (int i = 0; i < fields.size(); i += 2) {
      encoder.field(fields.get(i), fields.get(i + 1));
    }
    return codeLine > 0 ? encoder.field(Attributes.CALLER_LINE, codeLine) : encoder;
  }

  /** Text that has lost its middle cannot be divided, and counts as one line. */
  private int linesWithin(long limit) {
    if (limit >= size || message.omitted + trace.omitted > 0) {
      return limit >= size ? lines : 0;
    }
    int count = 0;
    while (lineEnds[3 * count] <= limit) {
      count++;
    }
    return count;
  }

  public int lines() {
    return lines;
  }

  /** The {@link #size} of so many of its first lines. */
  public long sizeOfLines(int count) {
    return count == 0 ? 0 : lineEnds[3 * count - 3];
  }

  /** Notes that a line of the given length has been added to the message or the trace. */
  void added(long length, long linePosition) {
    size += length + 1;
    position = linePosition;
    if (lines < MAX_NOTED_LINES && 3 * ++lines > lineEnds.length) {
      lineEnds = Arrays.copyOf(lineEnds, 2 * lineEnds.length);
    }
    lineEnds[3 * lines - 3] = size;
    lineEnds[3 * lines - 2] = message.length;
    lineEnds[3 * lines - 1] = trace.length;
  }

  void start(Header header, byte[] line, int from) {
    start(header.level);
    hasHeader = true;
    epochNanos = header.epochNanos;
    codeLine = header.codeLine;
    prefix.append(line, from, header.messageFrom);
    loggerLength = header.loggerTo - header.loggerFrom;
    loggerFrom = loggerLength > 0 ? header.loggerFrom - from : 0;
    threadFrom = header.threadFrom - from;
    threadLength = header.threadTo - header.threadFrom;
    if (!header.fields.isEmpty()) {
      fields.addAll(header.fields);
    }
  }

  void start(Level guessed) {
    message.clear();
    trace.clear();
    prefix.clear();
    fields.clear();
    hasHeader = false;
    level = guessed;
    codeLine = 0;
    loggerFrom = 0;
    loggerLength = 0;
    threadLength = 0;
    size = 0;
    lines = 0;
  }
}
