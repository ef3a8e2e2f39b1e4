package io.logloom.coordination;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.logloom.core.kafka.PartitionPosition;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What running reads still need: manifests, whose files the savers keep, and positions in Kafka, to
 * which the topic is not trimmed. A reading process announces its oldest once in a while; shorter
 * reads are covered by a grace period, and cost ZooKeeper nothing. Safe for many threads.
 */
public final class ActiveReads {
  public static final Duration ANNOUNCE_INTERVAL = Duration.ofSeconds(10);

  /** A pager that somebody left open must not make unused files and records pile up for good. */
  private static final Duration LONGEST_READ = Duration.ofHours(6);

  private static final String PATH = "/reads";
  private static final String POSITIONS_PATH = "/read-positions";

  /** For each partition, the lowest sequence of a manifest that is being read. */
  record Oldest(Map<Integer, Long> sequences) {}

  /** For each partition, a position that no read lies before. */
  record Earliest(Map<Integer, PartitionPosition> positions) {}

  private final Coordination coordination;
  private final String id = UUID.randomUUID().toString();
  private final Cache<Object, Earliest> positions =
      CacheBuilder.newBuilder().expireAfterWrite(LONGEST_READ).build();
  private final Cache<Object, Oldest> reads =
      CacheBuilder.newBuilder().expireAfterWrite(LONGEST_READ).build();

  public ActiveReads(Coordination coordination) {
    this.coordination = coordination;
  }

  /** Notes a read of the manifests with these sequences, by partition, until the result is run. */
  public Runnable begin(Map<Integer, Long> sequences) {
    return note(reads, new Oldest(sequences));
  }

  /** Notes a read of Kafka from these positions on, until the result is run. */
  public Runnable beginAt(Map<Integer, PartitionPosition> from) {
    return note(positions, new Earliest(from));
  }

  private static <T> Runnable note(Cache<Object, T> notes, T needed) {
    Object read = new Object();
    notes.put(read, needed);
    return () -> notes.invalidate(read);
  }

  /** To be called every {@link #ANNOUNCE_INTERVAL} by a process that reads. */
  public void announce() throws IOException {
    coordination.writeEphemeral(PATH + "/" + id, new Oldest(lowest(reads.asMap().values())));
    coordination.writeEphemeral(
        POSITIONS_PATH + "/" + id, new Earliest(earliest(positions.asMap().values())));
  }

  /** For each partition that any process is reading, the lowest sequence. */
  public Map<Integer, Long> oldest() throws IOException {
    coordination.catchUp();
    return lowest(coordination.readChildren(PATH, Oldest.class).values());
  }

  /** For each partition that any process is reading in Kafka, a position that none lies before. */
  public Map<Integer, PartitionPosition> earliestPositions() throws IOException {
    coordination.catchUp();
    return earliest(coordination.readChildren(POSITIONS_PATH, Earliest.class).values());
  }

  private static Map<Integer, PartitionPosition> earliest(Collection<Earliest> reads) {
    return PartitionPosition.earliestOf(reads.stream().map(Earliest::positions).toList());
  }

  private static Map<Integer, Long> lowest(Collection<Oldest> reads) {
    Map<Integer, Long> lowest = new TreeMap<>();
    for (Oldest read : reads) {
      read.sequences()
          .forEach((partition, sequence) -> lowest.merge(partition, sequence, Math::min));
    }
    return lowest;
  }
}
