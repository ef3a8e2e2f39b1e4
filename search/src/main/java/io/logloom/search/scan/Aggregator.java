package io.logloom.search.scan;

import io.logloom.core.event.Part;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.index.Rollup;
import java.util.List;
import java.util.Set;

/**
 * A sink whose work can be divided: each split is counted into a partial result of its own, on any
 * thread, and the partial results are merged.
 */
public interface Aggregator<A extends Aggregator<A>> extends BatchSink {
  /** One that has had no events, and is otherwise like this one. Any thread may ask. */
  A empty();

  /** Adds what one of {@link #empty} or of {@link #pieces} has counted, which is then used up. */
  void merge(A partial);

  /**
   * Empty ones that together count all that this one does, if each is given every event. One may
   * then count from a rollup while another has to scan. Any thread may ask.
   */
  default List<A> pieces() {
    return List.of(empty());
  }

  /** Whether it can count events within these times from a rollup that has only these parts. */
  default boolean takesRollup(Set<Part> parts, TimeBounds times) {
    return false;
  }

  /** Takes these rows, which are ascending, of a rollup that it {@linkplain #takesRollup takes}. */
  default void add(Rollup rollup, int[] rows) {
    throw new UnsupportedOperationException();
  }
}
