package io.logloom.runnables.pipeline;

import com.google.common.base.Ticker;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.coordination.pipelines.PipelineReports.Report;
import io.logloom.pipeline.MetricsContext;
import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The state that a pipeline's thread shares with the saver: its health, and a request to stop. */
final class PipelineState implements MetricsContext {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineState.class);
  private static final RetryPolicy RETRY =
      RetryPolicy.doubling(Duration.ofMillis(250), Duration.ofSeconds(16));
  private static final Duration STUCK_AFTER = Duration.ofSeconds(30);
  private static final int MAX_TEXT = 500;

  /** Work that may fail. */
  interface Task {
    void run() throws IOException;
  }

  private final PipelineDeployment.Entry entry;
  private final Ticker ticker;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Map<String, Long> metrics = new ConcurrentHashMap<>();
  private final AtomicLong events = new AtomicLong();
  private volatile long aliveAt;
  private volatile long bufferedBytes;
  private volatile boolean started;
  private volatile @Nullable String problem;
  private int failures;

  PipelineState(PipelineDeployment.Entry entry, Ticker ticker) {
    this.entry = entry;
    this.ticker = ticker;
    this.aliveAt = ticker.read();
  }

  void stop() {
    stop.countDown();
  }

  boolean isStopping() {
    return stop.getCount() == 0;
  }

  void started() {
    started = true;
  }

  void progressed(int delivered, long buffered) {
    events.addAndGet(delivered);
    bufferedBytes = buffered;
    aliveAt = ticker.read();
  }

  /** Notes a failure and waits, longer each time. Logs it once, as the log comes back as events. */
  void failed(String work, Throwable failure) {
    String reason = Objects.toString(failure.getMessage(), "");
    reason = failure instanceof IOException && !reason.isEmpty() ? reason : failure.toString();
    // HDFS puts the NameNode's stack trace in its messages.
    String description = work + " failed: " + shortened(reason.lines().findFirst().orElse(""));
    if (problem == null) {
      LOG.warn("Pipeline {}: {}. Will try again.", entry.name(), description, failure);
    }
    problem = description;
    try {
      stop.await(RETRY.pauseAfter(++failures).toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      stop();
    }
    aliveAt = ticker.read();
  }

  void recovered() {
    if (problem != null) {
      LOG.info("Pipeline {} works again", entry.name());
    }
    problem = null;
    failures = 0;
  }

  /** Repeats a task until it succeeds, or throws at a stop. True if it succeeded at once. */
  boolean retry(String work, Task task) throws IOException {
    for (boolean first = true; ; first = false) {
      try {
        task.run();
        return first;
      } catch (IOException | RuntimeException e) {
        if (isStopping()) {
          throw e;
        }
        failed(work, e);
      }
    }
  }

  Report report() {
    Duration silence = Duration.ofNanos(ticker.read() - aliveAt);
    String trouble =
        silence.compareTo(STUCK_AFTER) > 0
            ? "It has made no progress for " + silence.toSeconds() + " s"
            : problem;
    return new Report(entry, started, events.get(), bufferedBytes, trouble, new TreeMap<>(metrics));
  }

  @Override
  public void increment(String name, long amount) {
    if (hasRoomFor(name)) {
      metrics.merge(shortened(name), amount, Long::sum);
    }
  }

  @Override
  public void gauge(String name, long value) {
    if (hasRoomFor(name)) {
      metrics.put(shortened(name), value);
    }
  }

  private boolean hasRoomFor(String name) {
    return metrics.size() < MAX_NAMES || metrics.containsKey(shortened(name));
  }

  private static String shortened(String text) {
    return text.length() <= MAX_TEXT ? text : text.substring(0, MAX_TEXT);
  }
}
