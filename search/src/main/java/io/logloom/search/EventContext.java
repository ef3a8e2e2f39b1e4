package io.logloom.search;

import com.google.common.collect.Iterables;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.FirstEvents;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the events before and after one event, in the order in which its source numbered them.
 *
 * <p>Files are indexed by time, not by number, so it first finds the neighbours in time. A source's
 * times can be out of order, so it also reads all that was received along with those.
 */
public final class EventContext {
  private final LogReader reader;
  private final EventSink sink;
  private final NavigableMap<Long, EventBatch> earlier = new TreeMap<>(Comparator.reverseOrder());
  private final NavigableMap<Long, EventBatch> later = new TreeMap<>();
  private final EventBatch centre = new EventBatch();
  private final Set<String> noticed = new HashSet<>();
  private final ReadListener listener = new NoticesOnce();
  private final int before;
  private final int after;

  public EventContext(LogReader reader, int before, int after, EventSink sink) {
    this.reader = reader;
    this.before = before;
    this.after = after;
    this.sink = sink;
  }

  /** Gives the sink the events, or returns false if the target has none with this id. Call once. */
  public boolean read(Target target, EventId id) throws IOException {
    find(new Selection(target, Level.TRACE, id.time(), id.time() + 1), id);
    if (centre.size() == 0) {
      // An id of 0.1.0 does not say where a misdated event is.
      find(Selection.of(target), id);
    }
    if (centre.size() == 0) {
      return false;
    }
    if (before > 0) {
      gather(earlier, before, Order.NEWEST_FIRST);
    }
    if (after > 0) {
      gather(later, after, Order.OLDEST_FIRST);
    }
    for (EventBatch event :
        Iterables.concat(earlier.descendingMap().values(), List.of(centre), later.values())) {
      sink.event(event, 0);
    }
    return true;
  }

  private void find(Selection within, EventId id) throws IOException {
    EventId identity = id.asClaimed();
    Condition isIt =
        Condition.of(
            Part.ID,
            summary -> MatchCount.SOME,
            batch -> row -> batch.eventId(row).asClaimed().equals(identity));
    reader.read(
        within.matching(
            Condition.allOf(List.of(Condition.claimedIn(id.claimed(), id.claimed()), isIt))),
        Order.NEWEST_FIRST,
        new FirstEvents(1, centre::add, listener));
  }

  /** Fills one side with the nearest events, going away from the centre in this order. */
  private void gather(NavigableMap<Long, EventBatch> side, int count, Order away)
      throws IOException {
    FirstEvents.Taker keepNearest =
        (batch, row) -> {
          long number = batch.number.get(row);
          if (side.size() < count || away.apply(Long.compare(number, side.lastKey())) < 0) {
            EventBatch copy = new EventBatch();
            copy.add(batch, row);
            side.put(number, copy);
            if (side.size() > count) {
              side.pollLastEntry();
            }
          }
        };
    long time = centre.timeOf(0);
    boolean back = away == Order.NEWEST_FIRST;
    long endless = back ? Long.MIN_VALUE : Long.MAX_VALUE;
    Condition byTime = Condition.loggedIn(Math.min(time, endless), Math.max(time, endless));
    reader.read(
        neighbours(away, endless, byTime), away, new FirstEvents(count, keepNearest, listener));

    long received = centre.received.get(0);
    boolean full = side.size() == count;
    long farthest = full ? side.lastEntry().getValue().received.get(0) : endless;
    Condition byReceipt =
        Condition.receivedIn(Math.min(received, farthest), Math.max(received, farthest));
    reader.read(
        neighbours(away, full ? side.lastKey() : endless, byReceipt),
        away,
        new FirstEvents(Long.MAX_VALUE, keepNearest, listener));
  }

  /** The source's events that are numbered beyond the centre and short of {@code end}. */
  private Selection neighbours(Order away, long end, Condition within) {
    Origin origin = centre.originOf(0);
    long number = centre.number.get(0);
    Condition sameOrigin =
        Condition.fromOrigins(
            summary ->
                MatchCount.of(origin.run().isEmpty() || summary.mayHaveRun(origin.run()), false),
            origin::equals);
    Condition between =
        Condition.of(
            Set.of(Part.NUMBER),
            summary -> MatchCount.SOME,
            batch ->
                row ->
                    away.apply(Long.compare(number, batch.number.get(row))) < 0
                        && away.apply(Long.compare(batch.number.get(row), end)) < 0);
    return Selection.of(new Target.Streams(origin.stream()::equals))
        .matching(Condition.allOf(List.of(sameOrigin, within, between)));
  }

  private final class NoticesOnce implements ReadListener {
    @Override
    public void notice(String text) throws IOException {
      if (noticed.add(text)) {
        sink.notice(text);
      }
    }

    @Override
    public void idle() throws IOException {
      // A heartbeat begins the answer, which until then may be that there is no such event.
      if (centre.size() > 0) {
        sink.idle();
      }
    }
  }
}
