package io.logloom.fileinput.send;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The events that were sent because the file ended, and that may still grow. Savers drop a second
 * event with the same number, so lines that are added later are sent under another number.
 *
 * <p>Each such event has <em>marks</em>. For an event with a time, they are the sizes at which it
 * was sent. An event without a time may turn out to be part of a stack trace, so that another event
 * gets its number; its mark is its digest, made negative. The same marks always give the same
 * parts, so marks can be saved before the parts are sent.
 *
 * <p>A file that is numbered by line has <em>cuts</em> in their place: how many lines it had each
 * time that its last event was sent.
 */
public final class UnterminatedEvents {
  /** Cuts are kept as the marks of a number that no event has. */
  private static final long CUTS = Long.MAX_VALUE;

  private final NavigableMap<Long, List<Long>> marks = new TreeMap<>();

  // These bounds let most events skip the map lookup.
  private long highest = Long.MIN_VALUE;
  private long lowest = Long.MAX_VALUE;

  /** Numbers and marks in turn. */
  public List<Long> toPairs() {
    List<Long> pairs = new ArrayList<>();
    marks.forEach((number, list) -> list.forEach(mark -> Collections.addAll(pairs, number, mark)));
    return pairs;
  }

  /** The inverse of {@link #toPairs}. */
  public UnterminatedEvents addPairs(List<Long> pairs) {
    for (int i = 0; i + 1 < pairs.size(); i += 2) {
      add(pairs.get(i), pairs.get(i + 1));
    }
    return this;
  }

  /** Adds the event's first mark, or a size that is greater than its earlier sizes. */
  public void add(long number, long mark) {
    List<Long> known = marks.computeIfAbsent(number, key -> new ArrayList<>());
    if (known.isEmpty() || (known.get(0) > 0 && mark > known.get(known.size() - 1))) {
      known.add(mark);
    }
    highest = Math.max(highest, number);
    lowest = Math.min(lowest, number);
  }

  public List<Long> marksOf(long number) {
    return number < lowest || number > highest ? List.of() : marks.getOrDefault(number, List.of());
  }

  public void addCut(long lines) {
    add(CUTS, lines);
  }

  /** In ascending order. */
  public List<Long> cuts() {
    return marksOf(CUTS);
  }

  /**
   * Drops the marks that are no longer needed, once Kafka has acknowledged everything.
   *
   * @param hasRest whether that included the open event. Otherwise a part of it may still be unsent
   */
  public void acknowledge(ResumePoint resumingAt, boolean hasRest) {
    EventNumbering.State state = resumingAt.numbering();
    marks.headMap(state.stretch() + state.events()).clear();
    if (hasRest) {
      marks.values().forEach(list -> list.subList(0, list.size() - 1).clear());
    }
  }
}
