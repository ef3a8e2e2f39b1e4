package io.logloom.core.kafka;

import static java.util.Objects.requireNonNull;

import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads through a Kafka consumer, which the first poll opens. */
public final class KafkaTopicReader implements TopicReader {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaTopicReader.class);

  /** A record is a whole batch, and a poll decompresses all that it returns. */
  private static final int RECORDS_PER_POLL = 32;

  private static final int BYTES_PER_FETCH = 16 << 20;

  /** How long a consumer may give nothing of a partition that has more, before it is replaced. */
  private static final Duration STALL_LIMIT = Duration.ofSeconds(10);

  private final Topic topic;
  private final PositionChecker checker;
  private final Map<String, Object> tuning;
  private final Map<Integer, PartitionPosition> positions = new HashMap<>();

  /** Partitions that the consumer has at another offset than they should be read from. */
  private final Set<Integer> moved = new HashSet<>();

  /** When each partition counts as stalled, if a check found more and it has not moved since. */
  private final Map<Integer, Deadline> stallDeadlines = new HashMap<>();

  private @Nullable KafkaConsumer<ByteBuffer, ByteBuffer> consumer;

  public KafkaTopicReader(Settings settings, Topic topic, Duration brokerWait) {
    this(settings, topic, brokerWait, BYTES_PER_FETCH);
  }

  /** A broker holds a fetch for {@code brokerWait} if it has nothing, and the next must queue. */
  public KafkaTopicReader(Settings settings, Topic topic, Duration brokerWait, int bytesPerFetch) {
    this(settings, topic, brokerWait, bytesPerFetch, 1);
  }

  /**
   * A reader that can wait: a broker holds each fetch for {@code brokerWait}, unless it has much to
   * give. A fetch costs the broker and the reader as much as hundreds of events.
   */
  public static KafkaTopicReader inBulk(Settings settings, Topic topic, Duration brokerWait) {
    int leastBytes = Math.min(settings.get(SaverSettings.FETCH_BYTES), BYTES_PER_FETCH) / 2;
    return new KafkaTopicReader(settings, topic, brokerWait, BYTES_PER_FETCH, leastBytes);
  }

  private KafkaTopicReader(
      Settings settings, Topic topic, Duration brokerWait, int bytesPerFetch, int leastBytes) {
    this.topic = topic;
    this.checker = topic.checker();
    int bytesPerPartition = settings.get(SaverSettings.FETCH_BYTES);
    this.tuning =
        Map.of(
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG, RECORDS_PER_POLL,
            ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, bytesPerPartition,
            ConsumerConfig.FETCH_MAX_BYTES_CONFIG, bytesPerFetch,
            ConsumerConfig.FETCH_MIN_BYTES_CONFIG, leastBytes,
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) brokerWait.toMillis(),
            ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
  }

  @Override
  public void start(int partition, PartitionPosition position) {
    stop(partition);
    positions.put(partition, position);
  }

  @Override
  public void stop(int partition) {
    positions.remove(partition);
    stallDeadlines.remove(partition);
    moved.add(partition);
  }

  @Override
  public void poll(Duration timeout, Listener listener) throws IOException {
    try {
      if (positions.isEmpty()) {
        TimeUnit.MILLISECONDS.sleep(timeout.toMillis());
      } else {
        deliver(positionedConsumer().poll(timeout), listener);
      }
    } catch (OffsetOutOfRangeException e) {
      // Also what the consumer throws when leader epochs show that the log was truncated.
      Set<Integer> refused =
          e.partitions().stream().map(TopicPartition::partition).collect(Collectors.toSet());
      confirm(refused, refused, listener);
      moved.addAll(refused);
    } catch (KafkaException e) {
      throw new IOException(
          "Kafka, reading topic %s: %s".formatted(topic.name(), e.getMessage()), e);
    } catch (InterruptedException e) {
      throw Topic.interrupted();
    }
  }

  @Override
  public TopicState check(Listener listener) throws IOException {
    PositionChecker.Findings findings = checker.check(positions, Set.of(), /* marking= */ true);
    apply(findings, listener);
    TopicState state = findings.topic();
    positions.forEach(
        (partition, position) -> {
          if (state.isAvailable(partition)
              && position.offset() < state.endOffsets().get(partition)) {
            stallDeadlines.putIfAbsent(partition, Deadline.after(STALL_LIMIT));
          } else {
            stallDeadlines.remove(partition);
          }
        });
    return state;
  }

  /** Closes the consumer. Another poll would open a new one. */
  @Override
  public void close() {
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
      consumer = null;
    }
  }

  private KafkaConsumer<ByteBuffer, ByteBuffer> positionedConsumer() {
    if (consumer == null) {
      consumer = topic.openConsumer(tuning);
      moved.addAll(positions.keySet());
    }
    if (!moved.isEmpty()) {
      consumer.assign(positions.keySet().stream().map(this::named).toList());
      for (int partition : moved) {
        PartitionPosition position = positions.get(partition);
        if (position != null) {
          consumer.seek(named(partition), position.offset());
        }
      }
      moved.clear();
    }
    return consumer;
  }

  private void deliver(ConsumerRecords<ByteBuffer, ByteBuffer> records, Listener listener)
      throws IOException {
    long now = System.currentTimeMillis();
    Set<Integer> doubtful = new HashSet<>();
    for (TopicPartition partition : records.partitions()) {
      KafkaRecord first = KafkaRecord.of(records.records(partition).get(0), now);
      if (!checker.plainlyFollows(positionOf(first.partition()), first)) {
        doubtful.add(first.partition());
      }
    }
    if (!doubtful.isEmpty()) {
      confirm(doubtful, Set.of(), listener);
    }
    for (ConsumerRecord<ByteBuffer, ByteBuffer> fetched : records) {
      int partition = fetched.partition();
      if (!moved.contains(partition)) {
        KafkaRecord record = KafkaRecord.of(fetched, now);
        positions.put(partition, positionOf(partition).after(record));
        listener.record(record);
      }
    }
    for (var next : records.nextOffsets().entrySet()) {
      int partition = next.getKey().partition();
      if (!moved.contains(partition)) {
        stallDeadlines.remove(partition);
        reach(partition, positionOf(partition).movedTo(next.getValue().offset()), listener);
      }
    }
    if (records.isEmpty() && isStalled()) {
      stallDeadlines.clear();
      close();
    }
  }

  /**
   * A consumer ignores a leader with a lower epoch than it has seen, as a replaced log may have.
   */
  private boolean isStalled() {
    return stallDeadlines.values().stream().anyMatch(Deadline::hasPassed);
  }

  /** What was fetched of a partition that cannot be confirmed is dropped, and fetched again. */
  private void confirm(Set<Integer> partitions, Set<Integer> refused, Listener listener)
      throws IOException {
    Map<Integer, PartitionPosition> asked = new HashMap<>(positions);
    asked.keySet().retainAll(partitions);
    PositionChecker.Findings findings;
    try {
      findings = checker.check(asked, refused, /* marking= */ false);
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      // As with the consumer's own retries, the reader hears of an outage from its next check.
      LOG.debug("Cannot check the positions in partitions {}", partitions, e);
      moved.addAll(partitions);
      return;
    }
    partitions.stream().filter(id -> !findings.intact().containsKey(id)).forEach(moved::add);
    apply(findings, listener);
  }

  private void apply(PositionChecker.Findings findings, Listener listener) throws IOException {
    for (var intact : findings.intact().entrySet()) {
      PartitionPosition present = positions.get(intact.getKey());
      if (present != null
          && present.offset() == intact.getValue().offset()
          && !present.equals(intact.getValue())) {
        reach(intact.getKey(), intact.getValue(), listener);
      }
    }
    for (var found : findings.jumps().entrySet()) {
      Discontinuity jump = found.getValue();
      if (jump.from().equals(positions.get(found.getKey()))) {
        if (jump.cause() != Discontinuity.Cause.DELETED) {
          // It remembers the old log's leader epochs.
          close();
        }
        start(found.getKey(), jump.to());
        listener.jumped(found.getKey(), jump);
      }
    }
  }

  private void reach(int partition, PartitionPosition position, Listener listener)
      throws IOException {
    positions.put(partition, position);
    listener.reached(partition, position);
  }

  private PartitionPosition positionOf(int partition) {
    return requireNonNull(positions.get(partition));
  }

  private TopicPartition named(int partition) {
    return new TopicPartition(topic.name(), partition);
  }
}
