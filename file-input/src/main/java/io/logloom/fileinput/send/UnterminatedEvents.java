package io.logloom.fileinput.send;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The events that were sent because the file ended, not because the next event began. Savers drop a
 * second event with the same number, so what such an event gains later is sent under another.
 *
 * <p>An event with a time has the sizes at which it was sent. One without may turn out to be part
 * of a stack trace, leaving its number to another, so it has its digest, as a negative number.
 * Sending by these marks gives the same parts each time, so they may be saved before they are sent.
 */
public final class UnterminatedEvents {
  private final NavigableMap<Long, List<Long>> marks = new TreeMap<>();

  // Bounds that spare most events a look-up.
  private long highest = Long.MIN_VALUE;

  private long lowest = Long.MAX_VALUE;

  /** The inverse of {@link #toPairs}. */
  public static UnterminatedEvents ofPairs(List<Long> pairs) {
    UnterminatedEvents open = new UnterminatedEvents();
    open.addPairs(pairs);
    return open;
  }

  /** Numbers and marks in turn. */
  public List<Long> toPairs() {
    List<Long> pairs = new ArrayList<>();
    marks.forEach((number, list) -> list.forEach(mark -> Collections.addAll(pairs, number, mark)));
    return pairs;
  }

  void addPairs(List<Long> pairs) {
    for (int i = 0; i + 1 < pairs.size(); i += 2) {
      add(pairs.get(i), pairs.get(i + 1));
    }
  }

  /** The first mark stays, and further ones only count if they are greater sizes. */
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

  /** Forgets what need not be sent again, now that Kafka has everything. */
  public void acknowledge(ResumePoint resumingAt) {
    EventNumbering.State state = resumingAt.numbering();
    marks.headMap(state.stretch() + state.events()).clear();
    marks.values().forEach(list -> list.subList(0, list.size() - 1).clear());
  }
}
