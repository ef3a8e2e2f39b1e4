package io.logloom.coordination;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.Participant;

/**
 * A master's candidacy. One master leads at a time, and stops when it loses touch with ZooKeeper.
 */
public final class Leadership implements Closeable {
  private static final String PATH = "/masters";

  private final LeaderLatch latch;

  private Leadership(LeaderLatch latch) {
    this.latch = latch;
  }

  /** Joins the election under a name that tells people which master this is. */
  public static Leadership stand(Coordination coordination, String name) throws IOException {
    return coordination.call(
        zk -> {
          LeaderLatch latch = new LeaderLatch(zk, PATH, name);
          latch.start();
          return new Leadership(latch);
        });
  }

  /** The names of all candidates, the leader's first. */
  public static List<String> candidates(Coordination coordination) throws IOException {
    return coordination.call(
        zk ->
            new LeaderLatch(zk, PATH).getParticipants().stream().map(Participant::getId).toList());
  }

  public boolean isLeader() {
    return latch.hasLeadership();
  }

  @Override
  public void close() throws IOException {
    latch.close();
  }
}
