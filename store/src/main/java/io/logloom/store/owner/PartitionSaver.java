package io.logloom.store.owner;

import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.store.manifest.Losses;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.UnreadableFileException;
import io.logloom.store.vault.Vault;
import io.logloom.store.vault.VaultWriter;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Buffers one partition's events, and commits them. After an {@link IOException} from anything but
 * {@link #maintain} it must be discarded; the buffered events are still in Kafka.
 */
public final class PartitionSaver {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionSaver.class);

  private final int partition;
  private final PartitionWriter writer;
  private final TopicCursor topicCursor;
  private final IOSupplier<IngestRules> ruleSource;
  private final InstantSource clock;
  private final VaultWriter vault;
  private final RemovedContent removed = new RemovedContent();
  private final List<Losses.Gap> gaps = new ArrayList<>();

  private EventBatch events = new EventBatch();
  private IngestRules rules;
  private PartitionCursor cursor;

  /**
   * Adds a cursor at the checkpoint of the partition that the writer has taken over.
   *
   * @param ruleSource gives the rules as they are now, which can change while events are buffered
   */
  public PartitionSaver(
      PartitionWriter writer,
      Vault vault,
      TopicCursor topicCursor,
      IOSupplier<IngestRules> ruleSource,
      InstantSource clock)
      throws IOException {
    this.partition = writer.manifest().partition();
    this.topicCursor = topicCursor;
    this.ruleSource = ruleSource;
    this.clock = clock;
    this.vault = new VaultWriter(vault, partition);
    this.rules = ruleSource.get();
    this.writer = writer;
    this.cursor = cursorAtCheckpoint();
    topicCursor.add(cursor);
  }

  public void accept(KafkaRecord record) throws IOException {
    if (events.size() > 0
        && writer.policy.periodOf(record.received())
            != writer.policy.periodOf(events.received.get(0))
        && !checkpoint()) {
      return;
    }
    // What was lost came before this record.
    gaps.replaceAll(
        gap ->
            new Losses.Gap(
                gap.from(),
                Math.max(gap.from(), Math.min(gap.until(), record.received())),
                gap.reason(),
                null));
    read(record);
  }

  /** It goes on without damaged sources only once that is committed, so that a replay agrees. */
  private void read(KafkaRecord record) throws IOException {
    try {
      cursor.read(record, rules, events);
    } catch (DamagedFileException e) {
      if (!writer.replaceDamagedSources()) {
        throw e;
      }
      read(record);
    }
  }

  /** Records the loss that a jump of this partition's cursor stands for. */
  public void jumped(Discontinuity jump) throws IOException {
    boolean deleted = jump.cause() == Discontinuity.Cause.DELETED;
    String reason =
        jump.describe()
            + (deleted ? " before they were saved" : "; what had not been saved of it is lost");
    LOG.error("Partition {}: {}", partition, reason);
    long from = jump.from().lastReceived();
    gaps.add(new Losses.Gap(from, Math.max(from, clock.millis()), reason, null));
    if (!deleted) {
      // The buffer is saved at once, since Kafka could not give its events again.
      save();
    }
  }

  /** Commits what is buffered. False if the rules have changed: the buffer is then read again. */
  public boolean checkpoint() throws IOException {
    // Asked after the records were read, so that the answer is known to hold for them.
    boolean unchanged = adapt(ruleSource.get());
    if (unchanged) {
      save();
    }
    return unchanged;
  }

  /**
   * True if the rules are the same. Otherwise it goes back to the checkpoint, with the new ones.
   */
  public boolean adapt(IngestRules current) throws IOException {
    if (current.equals(rules)) {
      return true;
    }
    // After a deletion, buffered records that passed for resends may be a new import.
    // A new chain of decorators may apply to some of them, too.
    rules = current;
    emptyBuffer();
    cursor = cursorAtCheckpoint();
    topicCursor.add(cursor);
    return false;
  }

  /**
   * Does one step of maintenance; false if none was due. The topic was as given at {@code
   * topicTime}.
   */
  public boolean maintain(TopicState topic, long topicTime, List<TopicState> flushes)
      throws IOException {
    long now;
    if (events.size() > 0) {
      now = events.received.get(0);
    } else {
      // While catching up, time is that of the records, or each checkpoint would end a period.
      now =
          endsIn(List.of(topic)).anyMatch(end -> cursor.position().offset() >= end)
              ? topicTime
              : cursor.position().lastReceived();
    }
    // No record's time, however it came to be wrong, may make events expire early.
    now = Math.min(now, topicTime);
    try {
      if (writer.maintain(
          new MaintenanceRequest(
              now, endsIn(flushes).filter(end -> end <= savedOffset()).max(), rules.retention()))) {
        return true;
      }
    } catch (UnreadableFileException e) {
      // A file of the store is no reason for the vault to keep what is gone.
      if (vault.maintain(rules.retention(), now)) {
        return true;
      }
      throw e;
    }
    return vault.maintain(rules.retention(), now);
  }

  public void sweep(long oldestRead) throws IOException {
    writer.sweep(oldestRead, clock.millis());
  }

  /** Whether a flush is waiting for nothing but a checkpoint. */
  public boolean holdsUp(List<TopicState> flushes) {
    return endsIn(flushes)
        .anyMatch(end -> savedOffset() < end && end <= cursor.position().offset());
  }

  public boolean hasUnsaved() {
    return !cursor.position().equals(writer.manifest().position()) || !gaps.isEmpty();
  }

  public long bufferedBytes() {
    return events.usedBytes() + removed.bytes();
  }

  public long allocatedBytes() {
    return events.allocatedBytes() + removed.bytes();
  }

  /** Gives back the memory of an empty buffer, which is otherwise kept for the next events. */
  public void shrink() {
    if (events.size() == 0) {
      events = new EventBatch();
    }
  }

  private LongStream endsIn(List<TopicState> states) {
    return states.stream()
        .filter(
            state ->
                TopicState.isSameTopic(state.id(), cursor.position().topicId())
                    && state.isAvailable(partition))
        .mapToLong(state -> state.endOffsets().get(partition));
  }

  private long savedOffset() {
    return writer.manifest().position().offset();
  }

  private void save() throws IOException {
    if (hasUnsaved()) {
      Losses lost = removed.losses(gaps);
      if (lost.badRecords() > 0) {
        LOG.warn(
            "Partition {}: setting {} records aside. {}",
            partition,
            lost.badRecords(),
            lost.lastBadRecord());
      }
      removed.writeTo(vault, cursor.position().topicId());
      writer.save(
          new PendingCommit(events, cursor.seen(), cursor.position(), lost), rules.retention());
      emptyBuffer();
      cursor.replaceSeen(writer.seenEvents());
    }
  }

  private PartitionCursor cursorAtCheckpoint() throws IOException {
    return new PartitionCursor(
        partition,
        writer.manifest().position(),
        writer.seenEvents(),
        origin -> true,
        removed,
        removed::setAside);
  }

  private void emptyBuffer() {
    events.clear();
    removed.clear();
    gaps.clear();
  }
}
