package io.logloom.coordination;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.Closeable;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** While this master leads, keeps the assignment in step with the savers and the topic. */
public final class PartitionAssigner implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionAssigner.class);

  /** Savers that come and go are noticed at once; this is for leadership and added partitions. */
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("partition-assigner").setDaemon(true).build());
  private final Coordination coordination;
  private final BooleanSupplier leading;
  private final Callable<Integer> partitionCount;
  private final CuratorCache savers;
  private Assignment published = Assignment.NONE;

  /** Starts at once, on a thread of its own. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failures.
  public PartitionAssigner(
      Coordination coordination, BooleanSupplier leading, Callable<Integer> partitionCount) {
    this.coordination = coordination;
    this.leading = leading;
    this.partitionCount = partitionCount;
    this.savers = CuratorCache.build(coordination.client(), Members.pathOf(Role.SAVER));
    savers.listenable().addListener((type, before, after) -> assign(), thread);
    savers.start();
    thread.scheduleWithFixedDelay(
        this::assign, 0, CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void assign() {
    if (!leading.getAsBoolean()) {
      return;
    }
    try {
      int partitions = partitionCount.call();
      Assignment assignment =
          new Assignments(coordination).rebalance(new Members(coordination).current(), partitions);
      if (!assignment.equals(published)) {
        published = assignment;
        assignment
            .shares()
            .forEach(
                share ->
                    LOG.info(
                        "Saver {} has partitions {}",
                        share.saver().instance(),
                        share.partitions()));
      }
    } catch (Exception e) {
      if (!thread.isShutdown()) {
        LOG.warn("Cannot assign partitions yet: {}", e.getMessage());
      }
    }
  }

  @Override
  public void close() {
    savers.close();
    thread.shutdownNow();
  }
}
