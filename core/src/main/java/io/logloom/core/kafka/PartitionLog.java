package io.logloom.core.kafka;

import static io.logloom.core.kafka.Discontinuity.Cause.DELETED;
import static io.logloom.core.kafka.Discontinuity.Cause.RECREATED;
import static io.logloom.core.kafka.Discontinuity.Cause.TRUNCATED;

import java.io.IOException;
import java.util.Optional;

/** Looks at single records of one partition, to find a reader's place among them. */
public abstract class PartitionLog {
  private final String topicId;
  private final long start;
  private final long end;

  /** The log holds the offsets from {@code start} up to, but excluding, {@code end}. */
  protected PartitionLog(String topicId, long start, long end) {
    this.topicId = topicId;
    this.start = start;
    this.end = end;
  }

  /** The first record from {@code offset} on, unless there is none before {@code limit}. */
  protected abstract Optional<KafkaRecord> first(long offset, long limit) throws IOException;

  /** Where a reader must go on, or nothing if the log still has all that it has read. */
  public final Optional<Discontinuity> locate(PartitionPosition position) throws IOException {
    if (!TopicState.isSameTopic(position.topicId(), topicId)) {
      return Optional.of(Discontinuity.toTopic(topicId, position));
    }
    if (position.offset() < start) {
      return Optional.of(new Discontinuity(DELETED, position, position.movedTo(start)));
    }
    long limit = Math.min(position.offset(), end);
    long shared = endOfShared(position, limit);
    // Some offsets hold transaction markers, and no records.
    if (limit == position.offset() && (shared == limit || first(shared, limit).isEmpty())) {
      return Optional.empty();
    }
    // Its time and epoch still tell the records before this point from any that replace them.
    PartitionPosition back =
        new PartitionPosition(
            topicId,
            shared,
            position.lastReceived(),
            position.leaderEpoch(),
            position.generation() + 1);
    return Optional.of(new Discontinuity(shared == 0 ? RECREATED : TRUNCATED, position, back));
  }

  /** The last record before {@code offset}, if the log still has one. */
  public final Optional<KafkaRecord> lastBefore(long offset) throws IOException {
    for (long earlier = Math.min(offset, end) - 1; earlier >= start; earlier--) {
      Optional<KafkaRecord> record = first(earlier, earlier + 1);
      if (record.isPresent()) {
        return record;
      }
    }
    return Optional.empty();
  }

  /**
   * Just past the last record that the reader has seen. It is nearly always the first one tried.
   */
  private long endOfShared(PartitionPosition position, long limit) throws IOException {
    long low = start;
    long high = limit;
    for (long tried = high - 1; low < high; tried = (low + high) / 2) {
      Optional<KafkaRecord> record = first(tried, high);
      if (record.isPresent() && !position.predates(record.get())) {
        low = record.get().offset() + 1;
      } else {
        high = tried;
      }
    }
    return low;
  }
}
