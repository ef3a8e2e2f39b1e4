package io.logloom.runnables.harvester;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.core.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * The tasks in ZooKeeper, at most one for each job. The leading master adds a task, a harvester
 * claims it and adds the result, and the leader removes it. Safe for many threads.
 */
public final class HarvestQueue {
  private static final String PATH = "/tasks";

  /**
   * A task, and how far it has come.
   *
   * @param harvester the id of the member that has claimed it
   * @param crashes how many harvesters have ended while they had it
   * @param suspects the file that is being read alone, after those that were when a harvester ended
   */
  public record Entry(
      HarvestTask task,
      @Nullable String harvester,
      int crashes,
      List<String> suspects,
      @Nullable HarvestResult result) {

    /** Takes over from a harvester that has ended, if another has the claim. */
    Entry claimedBy(String member) {
      boolean crashed = harvester != null && !harvester.equals(member);
      return new Entry(task, member, crashed ? crashes + 1 : crashes, suspects, null);
    }

    Entry released() {
      return new Entry(task, null, crashes, suspects, null);
    }

    Entry suspecting(List<String> paths) {
      return new Entry(task, harvester, crashes, paths, null);
    }

    Entry finished(HarvestResult with) {
      return new Entry(task, harvester, crashes, suspects, with);
    }
  }

  private final Coordination coordination;

  public HarvestQueue(Coordination session) {
    this.coordination = session.of(Role.HARVESTER);
  }

  /** By the ids of their jobs. */
  public SortedMap<String, Entry> entries() throws IOException {
    return coordination.readChildren(PATH, Entry.class);
  }

  public void add(HarvestTask task) throws IOException {
    coordination.write(pathOf(task.job()), new Entry(task, null, 0, List.of(), null));
  }

  public void remove(String job) throws IOException {
    coordination.delete(pathOf(job));
  }

  /** Returns the changed entry, or nothing if the stored one is no longer {@code expected}. */
  Optional<Entry> change(Entry expected, UnaryOperator<Entry> change) throws IOException {
    String path = pathOf(expected.task().job());
    Entry next = change.apply(expected);
    return coordination.call(
        zk -> {
          try {
            Stat stat = new Stat();
            byte[] stored = zk.getData().storingStatIn(stat).forPath(path);
            if (!Json.readVersioned(stored, Entry.class).equals(expected)) {
              return Optional.empty();
            }
            zk.setData()
                .idempotent()
                .withVersion(stat.getVersion())
                .forPath(path, Coordination.encode(next));
            return Optional.of(next);
          } catch (KeeperException.NoNodeException | KeeperException.BadVersionException e) {
            return Optional.empty();
          }
        });
  }

  private static String pathOf(String job) {
    return PATH + "/" + job;
  }
}
