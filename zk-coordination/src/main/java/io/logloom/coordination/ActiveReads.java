package io.logloom.coordination;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Which manifests are being read, so that savers keep the files of those. A reading process
 * announces its oldest once in a while; shorter reads are covered by the savers' grace period, and
 * cost ZooKeeper nothing. Safe for many threads.
 */
public final class ActiveReads {
  public static final Duration ANNOUNCE_INTERVAL = Duration.ofSeconds(10);

  /** A pager that somebody left open must not make unused files pile up for good. */
  private static final Duration LONGEST_READ = Duration.ofHours(6);

  private static final String PATH = "/reads";

  /** For each partition, the lowest sequence of a manifest that is being read. */
  record Oldest(Map<Integer, Long> sequences) {}

  private final Coordination coordination;
  private final String path = PATH + "/" + UUID.randomUUID();
  private final Cache<Object, Oldest> reads =
      CacheBuilder.newBuilder().expireAfterWrite(LONGEST_READ).build();

  public ActiveReads(Coordination coordination) {
    this.coordination = coordination;
  }

  /** Notes a read of the manifests with these sequences, by partition, until the result is run. */
  public Runnable begin(Map<Integer, Long> sequences) {
    Object read = new Object();
    reads.put(read, new Oldest(sequences));
    return () -> reads.invalidate(read);
  }

  /** To be called every {@link #ANNOUNCE_INTERVAL} by a process that reads. */
  public void announce() throws IOException {
    coordination.writeEphemeral(path, new Oldest(lowest(reads.asMap().values())));
  }

  /** For each partition that any process is reading, the lowest sequence. */
  public Map<Integer, Long> oldest() throws IOException {
    coordination.catchUp();
    return lowest(coordination.readChildren(PATH, Oldest.class).values());
  }

  private static Map<Integer, Long> lowest(Collection<Oldest> reads) {
    Map<Integer, Long> lowest = new TreeMap<>();
    reads.forEach(
        read ->
            read.sequences()
                .forEach((partition, sequence) -> lowest.merge(partition, sequence, Math::min)));
    return lowest;
  }
}
