package io.logloom.search.tail;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.ingest.SourceLookup;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.ReadListener;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every event as it reaches Kafka, once, from a position that its reader keeps. It does not need
 * the savers. For one thread.
 */
public final class EventFeed implements Closeable {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final Duration PROBE_INTERVAL = Duration.ofSeconds(1);

  /** Where a feed goes on after a restart. */
  public record Position(List<PartitionPosition> partitions, List<SeenSource> sources) {
    /** Version 1 of the alerts' state has one topic id, and the partitions' offsets. */
    @JsonCreator
    static Position read(
        @JsonProperty("partitions") @Nullable List<PartitionPosition> partitions,
        @JsonProperty("topicId") String topicId,
        @JsonProperty("offsets") List<Long> offsets,
        @JsonProperty("sources") List<SeenSource> sources) {
      return new Position(
          Objects.requireNonNullElseGet(
              partitions,
              () -> offsets.stream().map(offset -> PartitionPosition.at(topicId, offset)).toList()),
          sources);
    }

    /**
     * The end of the topic. The savers' positions give each log's generation, and stand in for the
     * end of a partition that is unavailable.
     */
    public static Position endOf(TopicState topic, Map<Integer, PartitionPosition> saved) {
      List<PartitionPosition> ends = new ArrayList<>();
      for (int partition = 0; partition < topic.partitions(); partition++) {
        PartitionPosition known = saved.get(partition);
        if (known == null || !TopicState.isSameTopic(known.topicId(), topic.id())) {
          known = PartitionPosition.at(topic.id(), 0);
        }
        long end = topic.endOffsets().get(partition);
        ends.add(
            topic.isAvailable(partition)
                ? new PartitionPosition(known.topicId(), end, 0, null, known.generation())
                : known);
      }
      return new Position(ends, List.of());
    }
  }

  /** The topic's ends at one time. Once they are reached, nothing earlier is still to come. */
  private record Probe(long time, List<Long> ends) {}

  private final ClusterState cluster;
  private final Predicate<Origin> wanted;
  private final ReadListener listener;
  private final TopicCursor cursors;

  private final IntFunction<SourceLookup> stored;

  /** Of all partitions together, as {@link Position} keeps them. */
  private final List<SeenSource> sourcesAtStart;

  private final EventBatch batch = new EventBatch();
  private TopicState topic = new TopicState("", List.of());

  private IngestRules rules;
  private @Nullable Probe probe;
  private long probedAt;

  /**
   * Events of origins that are not {@code wanted} at the time are not even decoded. {@code stored}
   * gives each partition's sources, to recognise a resend of what came long before.
   */
  public EventFeed(
      ClusterState cluster,
      IntFunction<SourceLookup> stored,
      Position start,
      Predicate<Origin> wanted,
      ReadListener listener)
      throws IOException {
    this.cluster = cluster;
    this.wanted = wanted;
    this.listener = listener;

    this.stored = stored;
    this.sourcesAtStart = start.sources();
    this.rules = cluster.rules();
    this.cursors = new TopicCursor(cluster.openReader());
    start.partitions().forEach(this::addPartition);
  }

  /**
   * Gives {@code events} what has arrived, after waiting a moment if that is nothing. The batch is
   * valid only during the call. After a failure, reading can go on.
   *
   * @return about once a second while it keeps up, a time before which every event has been given,
   *     unless there is a {@link #problem}
   */
  public OptionalLong poll(Consumer<EventBatch> events) throws IOException {
    // The distance, so that a clock that is set back does not stop the probes.
    if (Math.abs(cluster.now() - probedAt) >= PROBE_INTERVAL.toMillis()) {
      probe();
    }
    try {
      cursors.poll(POLL_TIMEOUT, new CursorListener());
    } catch (IOException e) {
      cursors.resume();
      throw e;
    } finally {
      if (batch.size() > 0) {
        events.accept(batch);
      }
      batch.clear();
    }
    Probe pending = probe;
    if (pending == null || !hasReached(pending.ends())) {
      return OptionalLong.empty();
    }
    probe = null;
    return OptionalLong.of(pending.time());
  }

  /** Names the partitions whose events are being held back. */
  public Optional<String> problem() {
    return topic.problem();
  }

  /** Just past what has been given. */
  public Position position() {
    return new Position(
        cursors.partitions().values().stream().map(PartitionCursor::position).toList(),
        SeenEvents.latestOf(
            cursors.partitions().values().stream().map(PartitionCursor::seen),
            rules.retention(),
            cluster.now()));
  }

  @Override
  public void close() throws IOException {
    cursors.close();
  }

  /** An end that the log no longer has, or that cannot be read now, is not waited for. */
  private boolean hasReached(List<Long> ends) {
    return IntStream.range(0, Math.min(ends.size(), topic.partitions()))
        .allMatch(id -> offsetOf(id) >= Math.min(ends.get(id), topic.endOffsets().get(id)));
  }

  private long offsetOf(int partition) {
    return cursors.get(partition).position().offset();
  }

  private void addPartition(PartitionPosition position) {
    int partition = cursors.partitions().size();
    SeenEvents seen = SeenEvents.following(sourcesAtStart, stored.apply(partition));
    cursors.add(new PartitionCursor(partition, position, seen, wanted));
  }

  /** Added partitions are read from the start. */
  private void probe() throws IOException {
    long now = cluster.now();
    topic = cursors.check(new CursorListener());
    // A topic that was created anew may have fewer.
    for (int last = cursors.partitions().size() - 1;
        last >= topic.partitions() && offsetOf(last) == 0;
        last--) {
      cursors.remove(last);
    }
    while (cursors.partitions().size() < topic.partitions()) {
      addPartition(PartitionPosition.at(topic.id(), 0));
    }
    rules = cluster.rules();
    probedAt = now;
    if (probe == null) {
      probe = new Probe(now, topic.endOffsets());
    }
  }

  private final class CursorListener implements TopicCursor.Listener {
    @Override
    public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
      cursor.read(record, rules, batch);
    }

    @Override
    public void jumped(PartitionCursor cursor, Discontinuity jump) throws IOException {
      listener.notice(
          "Some events of partition %d may have been missed. %s"
              .formatted(cursor.partition(), jump.describe()));
    }
  }
}
