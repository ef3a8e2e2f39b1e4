package io.logloom.coordination;

import io.logloom.core.PeriodicTask;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.zookeeper.Watcher;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** While this master leads, keeps the assignment in step with the savers and the topic. */
public final class PartitionAssigner implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionAssigner.class);

  /** Savers that come and go are noticed at once; this is for leadership and added partitions. */
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

  /** Asks Kafka how many partitions the topic has. */
  public interface PartitionCount {
    int get() throws IOException;
  }

  private final PeriodicTask task;
  private final Coordination coordination;
  private final BooleanSupplier leading;
  private final PartitionCount partitionCount;
  private final Watcher watcher;
  private Assignment published = Assignment.NONE;

  /** Starts at once, on a thread of its own. */
  public PartitionAssigner(
      Coordination coordination, BooleanSupplier leading, PartitionCount partitionCount) {
    this(coordination, leading, partitionCount, CHECK_INTERVAL);
  }

  PartitionAssigner(
      Coordination coordination,
      BooleanSupplier leading,
      PartitionCount partitionCount,
      Duration checkInterval) {
    this.coordination = coordination;
    this.leading = leading;
    this.partitionCount = partitionCount;
    this.task = new PeriodicTask("assign partitions", this::assign);
    this.watcher = event -> task.hurry();
    task.every(checkInterval);
  }

  private void assign() throws IOException {
    if (!leading.getAsBoolean()) {
      return;
    }
    Members savers = new Members(coordination);
    savers.watch(watcher);
    int partitions = partitionCount.get();
    Assignment assignment = rebalance(coordination, savers.current(), partitions);
    if (!assignment.equals(published)) {
      published = assignment;
      for (Assignment.Share share : assignment.shares()) {
        LOG.info("Saver {} has partitions {}", share.saver().instance(), share.partitions());
      }
    }
  }

  /** Publishes a new division if the savers or the partition count call for one. */
  static Assignment rebalance(Coordination coordination, List<Member> savers, int partitionCount)
      throws IOException {
    Assignment current = Assignment.current(coordination);
    Assignment next = current.rebalanced(savers, partitionCount);
    // While no saver lives, the last division is kept for those that will come back.
    if (savers.isEmpty() || next.equals(current)) {
      return current;
    }
    coordination.write(Assignment.PATH, next);
    return next;
  }

  @Override
  public void close() {
    task.close();
  }
}
