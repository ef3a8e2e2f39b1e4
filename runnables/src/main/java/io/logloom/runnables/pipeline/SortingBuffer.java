package io.logloom.runnables.pipeline;

import io.logloom.runnables.pipeline.event.StoredEvent;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds events for a while, and gives them out in the order of their times. Events leave by when
 * they arrived, so no wrong clock can keep one back. Arrivals are in nanoseconds of a monotonic
 * clock.
 */
final class SortingBuffer {
  /** {@code timely} is false for an event from the future, which must not hurry others out. */
  record Held(StoredEvent event, List<CheckedAppender> appenders, long arrival, boolean timely) {}

  private List<Held> held = new ArrayList<>();
  private long bytes;
  private long oldestArrival;

  void add(Held event) {
    if (held.isEmpty()) {
      oldestArrival = event.arrival();
    }
    held.add(event);
    bytes += event.event().weight();
  }

  /** Removes all that arrived by then, and with it whatever sorts before it. */
  List<Held> release(long arrivedBy) {
    if (held.isEmpty() || oldestArrival - arrivedBy > 0) {
      return List.of();
    }
    held.sort((one, other) -> StoredEvent.compare(one.event(), other.event()));
    int last = held.size() - 1;
    while (last >= 0 && !(held.get(last).timely() && held.get(last).arrival() - arrivedBy <= 0)) {
      last--;
    }
    List<Held> released = new ArrayList<>();
    List<Held> kept = new ArrayList<>();
    for (int i = 0; i < held.size(); i++) {
      Held event = held.get(i);
      if (i <= last || event.arrival() - arrivedBy <= 0) {
        released.add(event);
        bytes -= event.event().weight();
      } else {
        if (kept.isEmpty() || event.arrival() - oldestArrival < 0) {
          oldestArrival = event.arrival();
        }
        kept.add(event);
      }
    }
    held = kept;
    return released;
  }

  /** The arrival up to which to release so as to free about half of the buffer. */
  long halfway(long now) {
    return oldestArrival + (now - oldestArrival) / 2;
  }

  long bytes() {
    return bytes;
  }

  void clear() {
    held = new ArrayList<>();
    bytes = 0;
  }
}
