package io.logloom.fileinput.text;

import io.logloom.fileinput.markers.Coverage;
import io.logloom.text.TextEvent;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** Remembers which lines a JVM has sent, until they have been assembled into an event. */
final class CoveredLines {
  /** More than an event can have and still be divided. */
  private static final int MAX_LINES = 70_000;

  private record Line(long position, Coverage.Line state) {}

  private final Coverage coverage;
  private final Deque<Line> lines = new ArrayDeque<>();

  CoveredLines(Coverage coverage) {
    this.coverage = coverage;
  }

  boolean isCovered(long start, long end) {
    return coverage.of(start, end) == Coverage.Line.COVERED;
  }

  /**
   * @param position what the assembler is told of the line
   */
  void add(long start, long end, long position) {
    if (lines.size() == MAX_LINES) {
      lines.remove();
    }
    lines.add(new Line(position, coverage.of(start, end)));
  }

  /**
   * Which of an event's lines to leave out. None if the event was cut, since redaction may need its
   * beginning to recognise a secret in the rest.
   */
  BitSet takeFor(TextEvent event) {
    BitSet covered = new BitSet();
    boolean isCut = false;
    int count = 0;
    for (; !lines.isEmpty() && lines.element().position <= event.position(); count++) {
      Coverage.Line state = lines.remove().state;
      covered.set(count, state == Coverage.Line.COVERED);
      isCut |= state == Coverage.Line.CUT;
    }
    if (isCut
        || count != event.lines()
        || (!event.isDivisible() && covered.cardinality() < count)) {
      covered.clear();
    }
    return covered;
  }
}
