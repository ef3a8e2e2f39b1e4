package io.logloom.runnables.saver;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.logloom.core.IntervalTimer;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.store.owner.OwnershipLostException;
import io.logloom.store.owner.PartitionSaver;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The partitions that a saver is assigned: claiming them, deciding when each checkpoints, and
 * giving them up. Trouble with one holds up no other; it is dropped, and claimed again from its
 * checkpoint.
 */
final class OwnedPartitions implements TopicCursor.Listener {
  private static final Logger LOG = LoggerFactory.getLogger(OwnedPartitions.class);

  /** Enough that a commit's fixed cost no longer shows. */
  private static final long CHECKPOINT_BYTES = 32 << 20;

  /** Of the heap's share, the rest is for growing buffers, encoding, merging and fetching. */
  private static final int BUFFER_SHARE = 3;

  /** Long enough for Kafka to give the records again that could not be saved. */
  private static final Duration PROBATION = Duration.ofSeconds(3);

  /** Claims a partition; nothing if it is no longer assigned to this saver. */
  interface Claimer {
    Optional<PartitionSaver> claim(int partition) throws IOException;
  }

  private interface Work {
    void on(PartitionSaver saver) throws IOException;
  }

  private interface BackgroundWork {
    /** Whether there was anything to do. */
    boolean on(PartitionSaver saver) throws IOException;
  }

  /**
   * @param probation how long it must have nothing to save before an earlier failure is forgotten
   */
  private record Owned(PartitionSaver saver, IntervalTimer checkpoint, IntervalTimer probation) {}

  private final SortedMap<Integer, Owned> owned = new TreeMap<>();
  private final Set<Integer> assigned = new TreeSet<>();
  private final TopicCursor topicCursor;
  private final Claimer claimer;
  private final SaverFailures failures;
  private final Ticker ticker;
  private final Duration checkpointInterval;
  private final long budgetBytes;
  private int nextMaintained;
  private long takenBytes;

  OwnedPartitions(
      Settings settings,
      TopicCursor topicCursor,
      Claimer claimer,
      SaverFailures failures,
      Ticker ticker) {
    long configured = settings.get(SaverSettings.BUFFER_BYTES);
    this.topicCursor = topicCursor;
    this.claimer = claimer;
    this.failures = failures;
    this.ticker = ticker;
    this.checkpointInterval = settings.get(SaverSettings.CHECKPOINT_INTERVAL);
    this.budgetBytes =
        configured > 0
            ? configured
            : (long)
                (Runtime.getRuntime().maxMemory()
                    * settings.get(SaverSettings.BUFFER_RATIO)
                    / BUFFER_SHARE);
  }

  /** Gives up and claims partitions, so as to own these. Those that stay are not disturbed. */
  void assign(List<Integer> partitions) {
    for (int partition : List.copyOf(assigned)) {
      if (!partitions.contains(partition)) {
        LOG.info("Giving up partition {}", partition);
        drop(partition);
        failures.forget(saving(partition));
        failures.forget(maintenanceOf(partition));
        failures.forget(sweepOf(partition));
      }
    }
    assigned.clear();
    assigned.addAll(partitions);
    for (int partition : partitions) {
      if (!owned.containsKey(partition) && !failures.isWaiting(saving(partition))) {
        claim(partition);
      }
    }
  }

  void adapt(IngestRules rules) {
    List.copyOf(owned.keySet()).forEach(partition -> with(partition, saver -> saver.adapt(rules)));
  }

  @Override
  public void record(PartitionCursor cursor, KafkaRecord record) {
    takenBytes += 1 + record.value().remaining();
    with(record.partition(), saver -> saver.accept(record));
  }

  @Override
  public void jumped(PartitionCursor cursor, Discontinuity jump) {
    with(cursor.partition(), saver -> saver.jumped(jump));
  }

  /** Commits each buffer that is old, large or being flushed, and then keeps within the budget. */
  void checkpointWhereDue(List<TopicState> flushes) {
    for (int partition : List.copyOf(owned.keySet())) {
      Owned state = requireNonNull(owned.get(partition));
      PartitionSaver saver = state.saver();
      if (!saver.hasUnsaved()) {
        state.checkpoint().restart();
        if (state.probation().tick()) {
          failures.forget(saving(partition));
        }
      } else if (state.checkpoint().isDue()
          || saver.bufferedBytes() >= CHECKPOINT_BYTES
          || saver.holdsUp(flushes)) {
        checkpoint(partition);
      }
    }
    for (int left = owned.size();
        left > 0 && total(PartitionSaver::allocatedBytes) > budgetBytes;
        left--) {
      int largest =
          Collections.max(
                  owned.entrySet(),
                  comparingLong(entry -> entry.getValue().saver().allocatedBytes()))
              .getKey();
      checkpoint(largest);
      with(largest, PartitionSaver::shrink);
    }
  }

  void checkpointAll() {
    List.copyOf(owned.keySet()).forEach(this::checkpoint);
  }

  /** Does one step for the partition whose turn it is, among those with work. False if none has. */
  boolean maintain(TopicState topic, long topicTime, List<TopicState> flushes) {
    for (int partition :
        ImmutableList.copyOf(
            Iterables.concat(
                owned.tailMap(nextMaintained).keySet(), owned.headMap(nextMaintained).keySet()))) {
      if (inBackground(
          maintenanceOf(partition),
          partition,
          saver -> saver.maintain(topic, topicTime, flushes))) {
        nextMaintained = partition + 1;
        return true;
      }
    }
    return false;
  }

  void sweep(Map<Integer, Long> oldestReads) {
    for (int partition : List.copyOf(owned.keySet())) {
      inBackground(
          sweepOf(partition),
          partition,
          saver -> {
            saver.sweep(oldestReads.getOrDefault(partition, Long.MAX_VALUE));
            return true;
          });
    }
  }

  /** About the size of all records that have been taken. It grows with each. */
  long takenBytes() {
    return takenBytes;
  }

  long total(ToLongFunction<PartitionSaver> measure) {
    return owned.values().stream().map(Owned::saver).mapToLong(measure).sum();
  }

  private void claim(int partition) {
    try {
      Optional<PartitionSaver> saver = claimer.claim(partition);
      if (saver.isPresent()) {
        LOG.info("Saving partition {}", partition);
        IntervalTimer checkpoint = new IntervalTimer(checkpointInterval, ticker);
        checkpoint.restart();
        IntervalTimer probation = new IntervalTimer(PROBATION, ticker);
        probation.restart();
        owned.put(partition, new Owned(saver.get(), checkpoint, probation));
      }
    } catch (IOException | RuntimeException e) {
      fail(partition, e);
    }
  }

  private void checkpoint(int partition) {
    Optional.ofNullable(owned.get(partition)).ifPresent(state -> state.checkpoint().restart());
    with(
        partition,
        saver -> {
          if (saver.hasUnsaved()) {
            saver.checkpoint();
            failures.forget(saving(partition));
          }
        });
  }

  private void with(int partition, Work work) {
    Owned state = owned.get(partition);
    try {
      if (state != null) {
        work.on(state.saver());
      }
    } catch (IOException | RuntimeException e) {
      fail(partition, e);
    }
  }

  /** Saving goes on when such work fails, unless the failure was a commit's. */
  private boolean inBackground(String name, int partition, BackgroundWork work) {
    if (failures.isWaiting(name)) {
      return false;
    }
    try {
      boolean worked = work.on(requireNonNull(owned.get(partition)).saver());
      failures.forget(name);
      return worked;
    } catch (OwnershipLostException e) {
      fail(partition, e);
    } catch (IOException | RuntimeException e) {
      failures.note(name, e);
    }
    return false;
  }

  private void fail(int partition, Exception failure) {
    drop(partition);
    if (failure instanceof OwnershipLostException lost && lost.isFenced()) {
      // Another saver has the partition, or a repair had it. The assignment says who goes on.
      LOG.info("{}", lost.getMessage());
    } else {
      failures.note(saving(partition), failure);
    }
  }

  private void drop(int partition) {
    owned.remove(partition);
    topicCursor.remove(partition);
  }

  private static String saving(int partition) {
    return "Saving partition " + partition;
  }

  private static String maintenanceOf(int partition) {
    return "Upkeep of partition " + partition;
  }

  private static String sweepOf(int partition) {
    return "Sweeping partition " + partition;
  }
}
