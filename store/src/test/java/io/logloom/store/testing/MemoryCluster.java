package io.logloom.store.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Ownership;
import io.logloom.core.decorate.Chain;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionLog;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.redact.Digests;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One partition's Kafka log and checkpoint, in memory, with a clock that moves when told to. */
public final class MemoryCluster {

  /** A key's id is the key. */
  public static final Chain.Resources KEYS =
      new Chain.Resources() {
        @Override
        public Digests digests(String key) throws IOException {
          if (key.equals("missing")) {
            throw new IOException("The key is missing");
          }
          return new Digests(key.getBytes(UTF_8));
        }

        @Override
        public ClassLoader plugins(List<String> jars) {
          return getClass().getClassLoader();
        }
      };

  public final List<KafkaRecord> records = new ArrayList<>();
  public final List<Long> manifestsBeingRead = new CopyOnWriteArrayList<>();

  public String topicId = "first";
  public long earliestOffset;
  public int leaderEpoch;
  public boolean leaderless;

  /** Kafka tells where its log ends, but gives no record. */
  public boolean stalled;

  public Checkpoint checkpoint = Checkpoint.NONE;
  public Retention retention = Retention.ofDays(2);
  public long now = Instant.parse("2027-01-01T20:00:00Z").toEpochMilli();
  public boolean fenced = true;
  private final List<Chain> chains =
      new ArrayList<>(List.of(new Chain(0, "first", List.of(), List.of())));
  private ChainHistory decoration = new ChainHistory(chains, KEYS);

  /** For what is appended from now on. */
  public void decorate(String key, Step... steps) {

    chains.add(new Chain(now, key, List.of(steps), List.of()));
    decoration = new ChainHistory(chains, KEYS);
  }

  public IngestRules rules() {
    return new IngestRules(retention, decoration);
  }

  public void append(byte[] value) {
    records.add(new KafkaRecord(0, records.size(), now++, ByteBuffer.wrap(value), leaderEpoch));
  }

  /** A replica that has only the first records becomes the leader. */
  public void electUncleanly(int recordsKept) {
    records.subList(recordsKept, records.size()).clear();
    leaderEpoch++;
  }

  public Ownership claim() {
    Checkpoint claimed =
        new Checkpoint(
            checkpoint.epoch() + 1,
            checkpoint.topicId(),
            checkpoint.offset(),
            checkpoint.manifest());
    checkpoint = claimed;
    return new Ownership() {
      @Override
      public Checkpoint claimed() {
        return claimed;
      }

      @Override
      public Outcome commit(String topic, long offset, String manifest) {
        if (fenced && checkpoint.epoch() != claimed.epoch()) {
          return Outcome.FENCED;
        }
        checkpoint = new Checkpoint(checkpoint.epoch(), topic, offset, manifest);
        return Outcome.COMMITTED;
      }
    };
  }

  public long oldestRead() {
    return manifestsBeingRead.stream().min(Long::compare).orElse(Long.MAX_VALUE);
  }

  public TopicState topic() {
    return new TopicState(topicId, List.of(leaderless ? TopicState.UNAVAILABLE : records.size()));
  }

  /** Announces a read of this manifest, until the result is run. */
  public Runnable keepFiles(Long sequence) {
    AtomicBoolean kept = new AtomicBoolean(manifestsBeingRead.add(sequence));
    return () -> {
      if (kept.getAndSet(false)) {
        manifestsBeingRead.remove(sequence);
      }
    };
  }

  public TopicReader openReader() {
    return new TopicReader() {
      private static final int RECORDS_A_POLL = 3;
      private @Nullable PartitionPosition at;
      private int moves;

      @Override
      public void start(int partition, PartitionPosition position) {
        at = position;
        moves++;
      }

      @Override
      public void stop(int partition) {
        at = null;
        moves++;
      }

      @Override
      public TopicState check(Listener listener) throws IOException {
        Optional<Discontinuity> jump =
            at == null || leaderless ? Optional.empty() : log().locate(at);
        if (jump.isPresent()) {
          start(0, jump.get().to());
          listener.jumped(0, jump.get());
        }
        return topic();
      }

      @Override
      public void poll(Duration patience, Listener listener) throws IOException {
        int before = moves;
        check(listener);
        for (int i = 0;
            i < RECORDS_A_POLL
                && !leaderless
                && !stalled
                && at != null
                && at.offset() < records.size()
                && moves == before;
            i++) {
          KafkaRecord record = records.get((int) at.offset());
          at = at.after(record);
          listener.record(record);
        }
        if (at != null && moves == before) {
          listener.reached(0, at);
        }
      }

      @Override
      public void close() {}
    };
  }

  private PartitionLog log() {
    return new PartitionLog(topicId, earliestOffset, records.size()) {
      @Override
      protected Optional<KafkaRecord> first(long offset, long limit) {
        return Optional.of(records.get((int) offset));
      }
    };
  }
}
