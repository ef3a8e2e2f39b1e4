package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.record.Level;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.ReadMemory;
import io.logloom.search.tail.Round;
import io.logloom.search.tail.SharedTail;
import io.logloom.search.tail.TailLimits;
import io.logloom.store.Store;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.counts.Timeline;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.Storage;
import io.logloom.store.testing.TestPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.commons.io.function.IORunnable;

/** A partition in memory that is looked at through real reads, which also see what is unsaved. */
public final class SearchablePartition extends TestPartition {
  public final MemoryClusterState state = new MemoryClusterState(cluster);

  /** For {@link #messages}, so that a simulation's reads use what earlier ones have decoded. */
  private final SharedTail tail = newTail(storage);

  /** What a read gave. */
  public record Answer(List<EventId> ids, List<String> messages, List<String> notices)
      implements EventSink {
    public Answer() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    @Override
    public boolean event(EventBatch batch, int row) {
      ids.add(batch.eventId(row));
      return messages.add(batch.message.get(row));
    }

    @Override
    public void notice(String text) {
      notices.add(text);
    }

    /** Fills this answer until it has {@code count} events, and acts whenever the read is idle. */
    public Follower follower(int count, IORunnable whenIdle) {
      return new Follower() {
        @Override
        public boolean event(EventBatch batch, int row) {
          return Answer.this.event(batch, row) && ids.size() < count;
        }

        @Override
        public void notice(String text) {
          notices.add(text);
        }

        @Override
        public void idle() throws IOException {
          whenIdle.run();
        }
      };
    }
  }

  public SearchablePartition() {}

  public SearchablePartition(StorePolicy policy) {
    super(policy);
  }

  public LogReader reader() {
    return new LogReader(state, new Store(storage), ReadMemory.ofHeap());
  }

  /** One that nothing has read yet. */
  public SharedTail newTail(Storage disk) {
    return new SharedTail(state, new Store(disk), ReadMemory.ofHeap(), TailLimits.ofHeap());
  }

  public Answer read(Selection selection, Order order, Storage disk, long memoryBytes)
      throws IOException {
    Answer answer = new Answer();
    new LogReader(state, new Store(disk), new ReadMemory(memoryBytes, 0, Ticker.systemTicker()))
        .read(selection, order, answer);
    return answer;
  }

  /** Follows all streams from the start. */
  public void follow(OptionalLong last, Follower follower) throws IOException {
    reader().follow(Selection.of(Target.ALL), last, Round.none(cluster.now), null, follower);
  }

  public Answer readAll() throws IOException {
    return read(Selection.of(Target.ALL), Order.OLDEST_FIRST, storage, Long.MAX_VALUE);
  }

  @Override
  public long readableOffset() {
    return cluster.records.size();
  }

  /** It reads in either order, as the clock has it. The answer must be complete, and sorted. */
  @Override
  public List<String> messages(Storage disk) throws IOException {
    boolean oldestFirst = cluster.now % 2 == 0;
    Answer answer = new Answer();
    new LogReader(
            state, new Store(disk), new ReadMemory(Long.MAX_VALUE, 0, Ticker.systemTicker()), tail)
        .read(
            Selection.of(Target.ALL),
            oldestFirst ? Order.OLDEST_FIRST : Order.NEWEST_FIRST,
            answer);
    assertThat(answer.notices()).isEmpty();
    assertThat(answer.ids())
        .isSortedAccordingTo(oldestFirst ? Comparator.naturalOrder() : Comparator.reverseOrder());
    return oldestFirst ? answer.messages() : Lists.reverse(answer.messages());
  }

  @Override
  public Multiset<Cell> counts(Resolution resolution, Storage disk) throws IOException {
    Multiset<Cell> cells = HashMultiset.create();
    try (LevelCounts counts =
        LevelCounts.open(state, new Store(disk), newTail(disk), origin -> true)) {
      Function<Series, Timeline.Visitor> adder =
          series ->
              (time, level, count) ->
                  cells.add(new Cell(series, time, Level.values()[level]), (int) count);
      assertThat(counts.scan(resolution, 0, Integer.MAX_VALUE, adder.andThen(Optional::of)))
          .isEmpty();
    }
    return cells;
  }
}
