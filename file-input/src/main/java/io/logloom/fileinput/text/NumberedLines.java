package io.logloom.fileinput.text;

import io.logloom.fileinput.send.FileOutput;
import io.logloom.parsers.EventNumbers;
import io.logloom.record.RecordEncoder;
import io.logloom.text.TextEvent;
import java.util.BitSet;
import java.util.function.LongPredicate;

/**
 * Sends the events of a file that several routes send without knowing of each other.
 *
 * <p>Each line has a number, and an event goes out under that of its last line. The agent may send
 * an event before it is complete, and the rest later. If it does, its last part has the number of
 * the whole event, which savers then drop. If the agent never sends the rest, the whole event has a
 * new number. So an event's beginning may be stored twice, but its end is never lost.
 */
public final class NumberedLines {
  /** Where an event lies in what has been read. */
  enum End {
    /** More text follows it. */
    CLOSED,
    /** It may gain lines. */
    OPEN,
    /** Its last line has no line break, and may itself grow. */
    UNTERMINATED
  }

  private final FileOutput output;
  private final LongPredicate isStored;
  private final long cutoffNanos;
  private long events;
  private long sentEvents;

  /**
   * @param isStored says by a line's number whether the line is known to be stored
   * @param cutoffNanos the time before which events are not sent
   */
  public NumberedLines(FileOutput output, LongPredicate isStored, long cutoffNanos) {
    this.output = output;
    this.isStored = isStored;
    this.cutoffNanos = cutoffNanos;
  }

  /** The events that were read, apart from excluded ones. */
  public long events() {
    return events;
  }

  /** Those of them that were sent, whole or in part. */
  public long sentEvents() {
    return sentEvents;
  }

  /**
   * @param covered the lines to leave out, which are not all
   * @param first the number of the event's first line
   * @param laterTime the time for lines that are sent after the event's beginning
   */
  void send(TextEvent event, BitSet covered, long first, End ofEvent, long time, long laterTime) {
    int lines = covered.previousClearBit(event.lines() - 1) + 1;
    End end = lines < event.lines() ? End.CLOSED : ofEvent;
    long last = first + lines - 1;
    long number = numberOf(last, event.size() - event.sizeOfLines(lines - 1), end);
    if (!admits(number, last, time)) {
      return;
    }
    int from = lines - 1;
    while (from > 0 && !isStored.test(first + from - 1)) {
      from--;
    }
    long position = EventNumbers.positionOf(first);
    for (long cut : output.open().cuts()) {
      if (cut > position + from && cut < position + lines) {
        sendPart(event, covered, first, from, (int) (cut - position), time, laterTime);
        from = (int) (cut - position);
      }
    }
    if (end == End.UNTERMINATED) {
      // The agent sends such a line later than those before it, so every route sends it apart.
      sendPart(event, covered, first, from, lines - 1, time, laterTime);
      encode(event, lines - 1, lines, number, lines == 1 ? time : laterTime);
      if (lines > 1) {
        output.open().addCut(position + lines - 1);
      }
      return;
    }
    sendPart(event, covered, first, from, lines, time, laterTime);
    if (end == End.OPEN) {
      output.open().addCut(position + lines);
    }
  }

  void send(StructuredLines line, long own, int length, End end, long time) {
    long number = numberOf(own, length + 1L, end);
    if (admits(number, own, time)) {
      line.encode(output, number, time);
      output.sendIfFull();
    }
  }

  /** A line's own number is kept free until the line is complete. */
  private static long numberOf(long lastLine, long itsSize, End end) {
    return end == End.UNTERMINATED ? EventNumbers.apart(lastLine, itsSize, 0) : lastLine;
  }

  private boolean admits(long number, long lastLine, long time) {
    events++;
    boolean isKnown = isStored.test(number) || (number != lastLine && isStored.test(lastLine));
    boolean admitted = !isKnown && time >= cutoffNanos;
    sentEvents += admitted ? 1 : 0;
    return admitted;
  }

  /** Sends each run of uncovered lines between two indexes as an event. */
  private void sendPart(
      TextEvent event, BitSet covered, long first, int from, int to, long time, long laterTime) {
    for (int start = covered.nextClearBit(from); start < to; ) {
      int next = covered.nextSetBit(start);
      int end = next < 0 ? to : Math.min(next, to);
      encode(event, start, end, first + end - 1, start == 0 ? time : laterTime);
      start = covered.nextClearBit(end);
    }
  }

  private void encode(TextEvent event, int from, int to, long number, long time) {
    long after = event.sizeOfLines(from);
    long upTo = event.sizeOfLines(to);
    if (event.hasLinesBetween(after, upTo)) {
      RecordEncoder encoder = event.beginPart(output.encoder(), number, time, after, upTo);
      if (to - from > 1) {
        // Without this, savers would have to remember a gap for each stack trace.
        encoder.usingUp(to - from);
      }
      encoder.end();
      output.sendIfFull();
    }
  }
}
