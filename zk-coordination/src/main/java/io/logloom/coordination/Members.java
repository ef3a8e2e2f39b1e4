package io.logloom.coordination;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.zookeeper.Watcher;

/** The members of one role that are alive, as far as ZooKeeper knows. */
public final class Members {
  private final Coordination coordination;
  private final String path;

  public Members(Coordination coordination) {
    this.coordination = coordination;
    this.path = "/" + coordination.role() + "s";
  }

  /** Announces a member, again after each lost session, until the result is closed. */
  public Closeable join(Member member) throws IOException {
    return coordination.keep(path + "/" + member.id(), member);
  }

  /**
   * The latest member of each instance, in the order of instances. A killed member stays announced
   * until its session ends, but its successor counts at once.
   */
  public List<Member> current() throws IOException {
    return latest(all());
  }

  /** Every announced member, also those that have a successor. */
  public List<Member> all() throws IOException {
    return List.copyOf(coordination.readChildren(path, Member.class).values());
  }

  /** Tells the watcher, once, when one comes or goes. Persistent watches need ZooKeeper 3.6. */
  void watch(Watcher watcher) throws IOException {
    // ZooKeeper removes the parent while it is empty.
    coordination.call(zk -> zk.checkExists().usingWatcher(watcher).forPath(path));
    coordination.ifPresent(zk -> zk.getChildren().usingWatcher(watcher).forPath(path));
  }

  /** Removes a dead member before its session expires. A live one announces itself again. */
  public void evict(Member member) throws IOException {
    coordination.delete(path + "/" + member.id());
  }

  /** Those of {@code members} that are {@link #current}. */
  public static List<Member> latest(List<Member> members) {
    SortedMap<Integer, Member> latest = new TreeMap<>();
    for (Member member : members) {
      latest.merge(member.instance(), member, (a, b) -> a.startedAt() > b.startedAt() ? a : b);
    }
    return List.copyOf(latest.values());
  }
}
