package io.logloom.fileinput.send;

import io.logloom.fileinput.registry.FileStamp;
import io.logloom.fileinput.registry.Fingerprint;
import io.logloom.fileinput.registry.SentFile;
import io.logloom.parsers.EventNumbers;
import java.util.function.LongUnaryOperator;

/**
 * Numbers a file's events by their position. The numbers also depend on the text: 0.1.0 gave one
 * source to all files that begin alike, and what it sent must get the same numbers again.
 *
 * <p>A <em>stretch</em> is a run of consecutive numbers. A number holds the stretch's index, a hash
 * of the first events of all stretches so far, and the event's position. Savers remember a range
 * for each stretch, so there must be few. Each early event starts one, until enough times make the
 * file unique. After that, one starts at each power of two. A container's file has only one.
 *
 * <p>The file of a placed job is numbered by line, and its first time starts a second stretch.
 */
public final class EventNumbering {
  private static final int EARLY_EVENTS = 128;
  private static final int EARLY_TIMED_EVENTS = 16;

  /**
   * The state between two events.
   *
   * @param stretch the number of the current stretch, without a position
   */
  public record State(long events, long timedEvents, long hash, long stretch) {
    public static final State START = new State(0, 0, 0, 0);

    /** Describes the file whose events have been numbered so far. */
    public SentFile sent(Fingerprint fingerprint, FileStamp stamp) {
      return new SentFile(fingerprint, events, timedEvents > 0, stamp);
    }
  }

  private final LongUnaryOperator renaming;
  private long events;
  private long timedEvents;
  private long hash;
  private long stretch;

  /**
   * @param renaming maps each new stretch to the one to use, which is usually the same
   */
  EventNumbering(State state, LongUnaryOperator renaming) {
    this.renaming = renaming;
    events = state.events();
    timedEvents = state.timedEvents();
    hash = state.hash();
    stretch = state.stretch();
  }

  boolean isAtStart() {
    return events == 0;
  }

  boolean isFirstTime(boolean timed) {
    return timed && timedEvents == 0;
  }

  /** Whether {@link #startStretch} is due before the next event. */
  boolean endsStretch(boolean timed) {
    return (events < EARLY_EVENTS && timedEvents < EARLY_TIMED_EVENTS)
        || isFirstTime(timed)
        || Long.bitCount(events) == 1;
  }

  void startStretch(long digestOfEvent) {
    hash = EventNumbers.mix(hash + digestOfEvent);
    stretch = renaming.applyAsLong(EventNumbers.nextStretch(stretch, hash));
  }

  /** Takes so many numbers for an event, and returns the first. */
  long next(boolean timed, int count) {
    timedEvents += timed ? 1 : 0;
    events += count;
    return stretch + events - count;
  }

  State state() {
    return new State(events, timedEvents, hash, stretch);
  }
}
