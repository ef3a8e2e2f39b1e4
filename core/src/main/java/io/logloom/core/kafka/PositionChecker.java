package io.logloom.core.kafka;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks readers' positions against the log. Two cheap questions nearly always settle it: where
 * does the log end, and which is its first record after the reader's last receipt? Only if those
 * leave a doubt are records read. Safe for many threads, whose findings it shares.
 */
final class PositionChecker {
  /** No log is replaced, and filled again past a reader's offset, as fast as this. */
  static final Duration TOO_SHORT_TO_REPLACE = Duration.ofMillis(200);

  private static final Logger LOG = LoggerFactory.getLogger(PositionChecker.class);
  private static final int MAX_REMEMBERED = 10_000;

  /**
   * What a check has found.
   *
   * @param intact the positions that need no jump, with their last record's marks if they lacked
   *     them. A partition that is in neither map could not be checked
   */
  record Findings(
      TopicState topic,
      Map<Integer, PartitionPosition> intact,
      Map<Integer, Discontinuity> jumps) {}

  private record Place(int partition, PartitionPosition position) {}

  /**
   * What the cheap questions have told.
   *
   * @param next the offset of the first record after the last receipt, or else the log's end
   * @param nextReceived of that record; negative if there is none
   * @param nextEpoch of that record, or else of the present leader
   */
  private record Evidence(Place place, long next, long nextReceived, @Nullable Integer nextEpoch) {
    static Evidence of(
        Place place, ListOffsetsResultInfo end, @Nullable ListOffsetsResultInfo later) {
      ListOffsetsResultInfo next = later != null && later.offset() >= 0 ? later : end;
      long offset = Math.min(next.offset(), end.offset());
      return new Evidence(place, offset, next.timestamp(), next.leaderEpoch().orElse(null));
    }

    boolean leavesDoubt(boolean marking) {
      PartitionPosition position = place.position();
      return position.offset() > 0
          && (next < position.offset()
              || (marking && position.lastReceived() == 0)
              || (position.leaderEpoch() != null
                  && !Objects.equals(position.leaderEpoch(), nextEpoch)));
    }
  }

  private final Topic topic;

  /** A quiet partition raises the same doubt at every check, once its leader has changed. */
  private final Cache<Evidence, PartitionPosition> cleared =
      CacheBuilder.newBuilder().maximumSize(MAX_REMEMBERED).build();

  private final Cache<Place, Boolean> justChecked =
      CacheBuilder.newBuilder().expireAfterWrite(TOO_SHORT_TO_REPLACE).build();

  PositionChecker(Topic topic) {
    this.topic = topic;
  }

  /** Whether this record can be taken to follow the position, without asking Kafka. */
  boolean plainlyFollows(PartitionPosition position, KafkaRecord record) {
    return (Objects.equals(position.leaderEpoch(), record.leaderEpoch())
            && Math.abs(record.received() - position.lastReceived())
                < TOO_SHORT_TO_REPLACE.toMillis())
        || justChecked.getIfPresent(new Place(record.partition(), position)) != null;
  }

  /**
   * Asks Kafka about all the positions at once.
   *
   * @param refused the partitions whose offsets a broker would not serve
   * @param marking whether to read a record for each position that knows nothing of its last one
   */
  Findings check(Map<Integer, PartitionPosition> positions, Set<Integer> refused, boolean marking)
      throws IOException {
    TopicDescription description = topic.describe();
    String id = description.topicId().toString();
    Map<Integer, OffsetSpec> stamped =
        Maps.transformValues(
            Maps.filterValues(positions, known -> known.offset() > 0 && known.lastReceived() > 0),
            known -> OffsetSpec.forTimestamp(known.lastReceived() + 1));
    Topic.Offsets askedEnds = topic.ask(description, partition -> OffsetSpec.latest());
    Topic.Offsets askedLater = topic.ask(description, stamped::get);
    Map<Integer, ListOffsetsResultInfo> ends = askedEnds.await();
    Map<Integer, ListOffsetsResultInfo> later = askedLater.await();

    List<Long> endOffsets = new ArrayList<>(Topic.stateOf(description, ends).endOffsets());
    Findings findings =
        new Findings(new TopicState(id, endOffsets), new HashMap<>(), new HashMap<>());
    for (var entry : positions.entrySet()) {
      int partition = entry.getKey();
      Place place = new Place(partition, entry.getValue());
      ListOffsetsResultInfo end = ends.get(partition);
      try {
        if (!TopicState.isSameTopic(place.position().topicId(), id)) {
          findings.jumps().put(partition, Discontinuity.toTopic(id, place.position()));
        } else if (end != null && stamped.containsKey(partition) == later.containsKey(partition)) {
          Evidence evidence = Evidence.of(place, end, later.get(partition));
          PartitionPosition intact =
              evidence.leavesDoubt(marking) ? cleared.getIfPresent(evidence) : place.position();
          if (intact == null || refused.contains(partition)) {
            KafkaPartitionLog.inspect(topic, id, partition, log -> settle(place, log, findings))
                .ifPresent(settled -> cleared.put(evidence, settled));
          } else {
            findings.intact().put(partition, intact);
          }
        } else if (end != null) {
          endOffsets.set(partition, TopicState.UNAVAILABLE);
        }
      } catch (IOException e) {
        LOG.debug("Cannot check the position in partition {}", partition, e);
        endOffsets.set(partition, TopicState.UNAVAILABLE);
      }
    }
    findings.intact().forEach((partition, at) -> justChecked.put(new Place(partition, at), true));
    return findings;
  }

  /** Adds the place to the findings, and returns its position if that is intact. */
  private static Optional<PartitionPosition> settle(
      Place place, PartitionLog log, Findings findings) throws IOException {
    PartitionPosition position = place.position();
    Optional<Discontinuity> jump = log.locate(position);
    if (jump.isPresent()) {
      findings.jumps().put(place.partition(), jump.get());
      return Optional.empty();
    }
    PartitionPosition marked =
        position.lastReceived() > 0
            ? position
            : log.lastBefore(position.offset())
                .map(last -> position.after(last).movedTo(position.offset()))
                .orElse(position);
    findings.intact().put(place.partition(), marked);
    return Optional.of(marked);
  }
}
