package io.logloom.search;

import com.google.common.collect.Maps;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.intake.Intake;
import io.logloom.core.intake.IntakeRules;
import io.logloom.core.intake.SeenEvents;
import io.logloom.core.intake.SeenSource;
import io.logloom.core.intake.UndecodableRecordException;
import io.logloom.core.kafka.Journal;
import io.logloom.core.kafka.JournalRecord;
import io.logloom.core.kafka.TopicState;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every event as it reaches Kafka, once, from a position that its reader keeps. It does not need
 * the savers. For one thread.
 */
public final class Feed implements Closeable {
  private static final Duration POLL_PATIENCE = Duration.ofMillis(100);
  private static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);

  /**
   * Where to go on.
   *
   * @param offsets the next of each partition
   */
  public record Position(String topicId, List<Long> offsets, List<SeenSource> sources) {
    /** What has not been logged yet. */
    public static Position endOf(TopicState topic) {
      return new Position(topic.id(), topic.endOffsets(), List.of());
    }
  }

  /** The topic's ends at one time. Once they are reached, nothing earlier is still to come. */
  private record Probe(long time, List<Long> ends) {}

  private final Cluster cluster;
  private final Predicate<Origin> wanted;
  private final Progress progress;
  private final Journal journal;
  private final List<Long> offsets;
  private final List<Intake> intakes = new ArrayList<>();
  private final EventBatch batch = new EventBatch();
  private String topicId;
  private SeenEvents seen;
  private IntakeRules rules;
  private @Nullable Probe probe;
  private long probedAt;

  /** Events of origins that are not {@code wanted} at the time are not even decoded. */
  public Feed(Cluster cluster, Position start, Predicate<Origin> wanted, Progress progress)
      throws IOException {
    this.cluster = cluster;
    this.wanted = wanted;
    this.progress = progress;
    this.topicId = start.topicId();
    this.offsets = new ArrayList<>(start.offsets());
    this.seen = remembering(start.sources());
    this.rules = cluster.rules();
    this.journal = cluster.openJournal();
  }

  /**
   * Gives {@code events} what has arrived, after waiting a moment if that is nothing. The batch is
   * valid only during the call. After a failure, reading can go on.
   *
   * @return about once a second while it keeps up, a time before which every event has been given
   */
  public OptionalLong poll(Consumer<EventBatch> events) throws IOException {
    // The distance, so that a clock that is set back does not stop the probes.
    if (Math.abs(cluster.now() - probedAt) >= PROBE_INTERVAL.toMillis()) {
      probe();
    }
    try {
      journal.poll(POLL_PATIENCE, new Reader());
    } catch (IOException e) {
      // The journal may have moved past records that were never given.
      for (int partition = 0; partition < intakes.size(); partition++) {
        journal.start(partition, offsets.get(partition));
      }
      throw e;
    } finally {
      if (batch.size() > 0) {
        events.accept(batch);
      }
      batch.clear();
    }
    Probe pending = probe;
    if (pending == null
        || IntStream.range(0, pending.ends().size())
            .anyMatch(partition -> offsets.get(partition) < pending.ends().get(partition))) {
      return OptionalLong.empty();
    }
    probe = null;
    return OptionalLong.of(pending.time());
  }

  /** Just past what has been given. */
  public Position position() {
    List<SeenSource> sources = seen.remembered(rules.retention(), cluster.now());
    seen = remembering(sources);
    return new Position(topicId, List.copyOf(offsets), SeenEvents.latestOf(sources));
  }

  @Override
  public void close() throws IOException {
    journal.close();
  }

  private static SeenEvents remembering(List<SeenSource> sources) {
    return new SeenEvents(Maps.uniqueIndex(sources, SeenSource::id), List.of());
  }

  /** Added partitions, and all those of a topic that was created anew, are read from the start. */
  private void probe() throws IOException {
    long now = cluster.now();
    TopicState topic = cluster.topic();
    rules = cluster.rules();
    if (!topic.id().equals(topicId)) {
      IntStream.range(0, intakes.size()).forEach(journal::stop);
      intakes.clear();
      offsets.clear();
      topicId = topic.id();
      probe = null;
    }
    for (int partition = intakes.size(); partition < topic.partitions(); partition++) {
      if (partition == offsets.size()) {
        offsets.add(0L);
      }
      intakes.add(new Intake(topicId, partition, wanted));
      journal.start(partition, offsets.get(partition));
    }
    probedAt = now;
    if (probe == null) {
      probe = new Probe(now, topic.endOffsets());
    }
  }

  private final class Reader implements Journal.Listener {
    @Override
    public void record(JournalRecord record) throws IOException {
      try {
        intakes.get(record.partition()).accept(record, seen, rules, batch);
      } catch (UndecodableRecordException e) {
        // It holds no events. The saver sets it aside, and counts it.
      }
      reached(record.partition(), record.offset() + 1);
    }

    @Override
    public void reached(int partition, long offset) {
      offsets.set(partition, offset);
    }

    @Override
    public void jumped(int partition, long missing, long earliest) throws IOException {
      reached(partition, earliest);
      progress.notice(
          "Some events were missed: Kafka no longer has offset %d of partition %d"
              .formatted(missing, partition));
    }
  }
}
