package io.logloom.runnables.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.Assignment;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Members;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.coordination.pipelines.PipelineReports;
import io.logloom.core.kafka.TopicState;
import io.logloom.store.vault.LiveRules;
import io.logloom.time.Deadline;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one saver's pipelines as the deployment says, and reports on them. It has a thread of its
 * own and never waits for a pipeline, so none can hold up another or the saver.
 */
public final class Pipelines implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Pipelines.class);
  private static final Duration INTERVAL = Duration.ofMillis(500);

  /** How long a pipeline gets to finish, before it is interrupted and left behind. */
  private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

  private final PipelineHost host;
  private final LiveRules rules;
  private final Thread supervisor = new Thread(this::supervise, "pipelines");
  private final Map<String, PipelineThread> threads = new TreeMap<>();
  private final Map<String, Deadline> stopDeadlines = new HashMap<>();
  private volatile @Nullable ClusterSnapshot cluster;
  private volatile boolean closed;

  /** Starts at once. */
  public Pipelines(PipelineHost host, LiveRules rules) {
    this.host = host;
    this.rules = rules;
    supervisor.setDaemon(true);
    supervisor.start();
  }

  private void supervise() {
    try {
      while (!closed) {
        try {
          step();
        } catch (IOException e) {
          // The saver reports trouble with Kafka and ZooKeeper, and the pipelines go on meanwhile.
          LOG.debug("Cannot look after the pipelines", e);
        } catch (RuntimeException e) {
          LOG.warn("Cannot look after the pipelines", e);
        }
        Thread.sleep(INTERVAL.toMillis());
      }
    } catch (InterruptedException e) {
      LOG.debug("Stopping the pipelines");
    }
  }

  private void step() throws IOException {
    List<PipelineDeployment.Entry> wanted =
        PipelineDeployment.read(host.coordination()).pipelines();
    if (wanted.isEmpty() && threads.isEmpty()) {
      return;
    }
    cluster = observe(wanted.size());
    threads.values().removeIf(thread -> stopIfUnwanted(thread, wanted));
    for (PipelineDeployment.Entry entry : wanted) {
      if (!threads.containsKey(entry.name())) {
        LOG.info("Starting pipeline {} from {}", entry.name(), entry.file());
        PipelineThread thread = new PipelineThread(entry, host, () -> requireNonNull(cluster));
        threads.put(entry.name(), thread);
        thread.start();
      }
    }
    new PipelineReports(host.coordination())
        .publish(
            host.member(), threads.values().stream().map(thread -> thread.state.report()).toList());
  }

  private ClusterSnapshot observe(int pipelines) throws IOException {
    Coordination coordination = host.coordination();
    TopicState state = host.topic().state();
    return new ClusterSnapshot(
        state.id(),
        Assignment.current(coordination).partitionsOf(host.member()).stream()
            .filter(partition -> partition < state.partitions())
            .toList(),
        rules.current(),
        new Members(coordination).current(),
        pipelines,
        host.ticker().read());
  }

  /** Stops a thread that is not wanted. True once its successor may have its files. */
  private boolean stopIfUnwanted(PipelineThread thread, List<PipelineDeployment.Entry> wanted) {
    if (wanted.contains(thread.entry) && !thread.state.isStopping()) {
      return false;
    }
    thread.state.stop();
    Deadline deadline =
        stopDeadlines.computeIfAbsent(
            thread.entry.name(), name -> Deadline.after(STOP_LIMIT, host.ticker()::read));
    if (thread.isAlive() && !deadline.hasPassed()) {
      return false;
    }
    thread.interrupt();
    stopDeadlines.remove(thread.entry.name());
    return true;
  }

  /** Lets each pipeline deliver and commit what it holds, for a limited time. */
  @Override
  public void close() {
    closed = true;
    supervisor.interrupt();
    Uninterruptibles.joinUninterruptibly(supervisor);
    threads.values().forEach(thread -> thread.state.stop());
    Deadline deadline = Deadline.after(STOP_LIMIT);
    for (PipelineThread thread : threads.values()) {
      Uninterruptibles.joinUninterruptibly(thread, Duration.ofNanos(deadline.remainingNanos()));
      thread.interrupt();
    }
  }
}
