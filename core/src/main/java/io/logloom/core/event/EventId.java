package io.logloom.core.event;

/**
 * An event's identity, and its place in the total order: by time, then source, then number. It is
 * derived from the event, so it is the same in Kafka and in any file.
 */
public record EventId(long time, long source, long number) implements Comparable<EventId> {
  /** Precedes every event of that millisecond. */
  public static EventId before(long time) {
    return new EventId(time, Long.MIN_VALUE, Long.MIN_VALUE);
  }

  /** Follows every event of that millisecond. */
  public static EventId after(long time) {
    return new EventId(time, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  @Override
  public int compareTo(EventId other) {
    if (time != other.time) {
      return Long.compare(time, other.time);
    }
    return source != other.source
        ? Long.compare(source, other.source)
        : Long.compare(number, other.number);
  }

  @Override
  public String toString() {
    return Long.toHexString(time) + "-" + Long.toHexString(source) + "-" + Long.toHexString(number);
  }
}
