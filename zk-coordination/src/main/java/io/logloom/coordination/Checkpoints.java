package io.logloom.coordination;

import io.logloom.core.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Every partition's {@link Checkpoint}. Each write is conditional on the znode's version, and a
 * claim is a write, so a former owner can commit nothing. The znodes are never deleted: that would
 * restart their versions.
 */
public final class Checkpoints {
  private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
  private static final String PATH = "/checkpoints";

  private final Coordination coordination;

  public Checkpoints(Coordination coordination) {
    this.coordination = coordination;
  }

  /** The checkpoints of all partitions that ever had an owner, with every finished commit. */
  public SortedMap<Integer, Checkpoint> all() throws IOException {
    coordination.catchUp();
    return decode(coordination.childrenData(PATH, null));
  }

  /** The same, kept until any of them changes. */
  public Watched<SortedMap<Integer, Checkpoint>> watched() {
    return new Watched<>(
        watcher -> {
          coordination.watch(PATH, watcher);
          return Collections.unmodifiableSortedMap(
              decode(coordination.childrenData(PATH, watcher)));
        });
  }

  private static SortedMap<Integer, Checkpoint> decode(Map<String, byte[]> znodes)
      throws IOException {
    SortedMap<Integer, Checkpoint> all = new TreeMap<>();
    for (var znode : znodes.entrySet()) {
      all.put(
          Integer.valueOf(znode.getKey()), Json.readVersioned(znode.getValue(), Checkpoint.class));
    }
    return all;
  }

  /** Takes a partition over; nothing if the current assignment does not give it to this saver. */
  public Optional<Ownership> claim(int partition, Member saver) throws IOException {
    var assignment = coordination.readVersioned(Assignment.PATH, Assignment.class);
    Assignment current = assignment.flatMap(Coordination.Versioned::value).orElse(Assignment.NONE);
    if (!current.partitionsOf(saver).contains(partition)) {
      return Optional.empty();
    }
    int version = assignment.orElseThrow().version();
    CuratorOp stillAssigned =
        coordination.call(
            zk -> zk.transactionOp().check().withVersion(version).forPath(Assignment.PATH));
    return Optional.of(claim(partition, List.of(stillAssigned)));
  }

  /** Takes a partition over for a repair. Its saver may claim it back at any time. */
  public Ownership seize(int partition) throws IOException {
    return claim(partition, List.of());
  }

  private Ownership claim(int partition, List<CuratorOp> conditions) throws IOException {
    String path = PATH + "/" + partition;
    if (coordination.read(path, Checkpoint.class).isEmpty()) {
      byte[] none = Coordination.encode(Checkpoint.NONE);
      coordination.call(
          zk -> zk.create().idempotent().creatingParentsIfNeeded().forPath(path, none));
    }
    var stored = coordination.readVersioned(path, Checkpoint.class).orElseThrow();
    Checkpoint last = stored.value().orElseThrow();
    Checkpoint claimed =
        new Checkpoint(last.epoch() + 1, last.topicId(), last.offset(), last.manifest());
    byte[] data = Coordination.encode(claimed);
    List<CuratorOp> operations = new ArrayList<>(conditions);
    operations.add(
        coordination.call(
            zk -> zk.transactionOp().setData().withVersion(stored.version()).forPath(path, data)));
    coordination.call(zk -> zk.transaction().forOperations(operations));
    return new Claim(path, claimed, stored.version() + 1);
  }

  /** Puts back a checkpoint that was lost. Fences the partition's owner, if it has one. */
  public void restore(int partition, Checkpoint checkpoint) throws IOException {
    coordination.write(PATH + "/" + partition, checkpoint);
  }

  private final class Claim implements Ownership {
    private final String path;
    private final Checkpoint claimed;
    private int version;

    Claim(String path, Checkpoint claimed, int version) {
      this.path = path;
      this.claimed = claimed;
      this.version = version;
    }

    @Override
    public Checkpoint claimed() {
      return claimed;
    }

    @Override
    public Outcome commit(String topicId, long offset, String manifest) {
      Checkpoint next = new Checkpoint(claimed.epoch(), topicId, offset, manifest);
      try {
        byte[] data = Coordination.encode(next);
        // Idempotent, because a retry after a lost connection may meet its own first attempt.
        Stat written =
            coordination.call(
                zk -> zk.setData().idempotent().withVersion(version).forPath(path, data));
        version = written.getVersion();
        return Outcome.COMMITTED;
      } catch (IOException e) {
        if (e.getCause() instanceof KeeperException.BadVersionException) {
          return Outcome.FENCED;
        }
        LOG.warn("The outcome of the commit to {} is unknown: {}", path, e.getMessage());
        return Outcome.UNKNOWN;
      }
    }
  }
}
