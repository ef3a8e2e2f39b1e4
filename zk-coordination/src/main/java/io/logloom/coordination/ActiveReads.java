package io.logloom.coordination;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which manifests are being read, so that savers keep the files of those. A reading process
 * announces its oldest once in a while; shorter reads are covered by the savers' grace period, and
 * cost ZooKeeper nothing. Safe for many threads.
 */
public final class ActiveReads {
  public static final Duration ANNOUNCE_INTERVAL = Duration.ofSeconds(10);

  private static final String PATH = "/reads";

  /** For each partition, the lowest sequence of a manifest that is being read. */
  record Oldest(Map<Integer, Long> sequences) {}

  private final Coordination coordination;
  private final String path = PATH + "/" + UUID.randomUUID();
  private final Map<Object, Oldest> reads = new ConcurrentHashMap<>();

  public ActiveReads(Coordination coordination) {
    this.coordination = coordination;
  }

  /** Notes a read of the manifests with these sequences, by partition, until the result is run. */
  public Runnable begin(Map<Integer, Long> sequences) {
    Object read = new Object();
    reads.put(read, new Oldest(sequences));
    return () -> reads.remove(read);
  }

  /** To be called every {@link #ANNOUNCE_INTERVAL} by a process that reads. */
  public void announce() throws IOException {
    coordination.writeEphemeral(path, new Oldest(lowest(reads.values())));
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
