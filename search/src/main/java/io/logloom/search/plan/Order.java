package io.logloom.search.plan;

import io.logloom.core.event.EventId;

/** The direction of a read. */
public enum Order {
  OLDEST_FIRST,
  NEWEST_FIRST;

  /** Turns an ascending comparison into one in this order. */
  public int apply(int ascending) {
    return this == OLDEST_FIRST ? ascending : -ascending;
  }

  /** An id that, in this order, comes no later than any event of these times. */
  public EventId boundOf(long firstTime, long lastTime) {
    return this == OLDEST_FIRST ? EventId.before(firstTime) : EventId.after(lastTime);
  }
}
