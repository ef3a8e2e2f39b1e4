package io.logloom.runnables.pipeline;

import com.google.common.base.Ticker;
import io.logloom.core.IntervalTimer;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.pipeline.SortingBuffer.Held;
import io.logloom.runnables.pipeline.event.StoredEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves events from Kafka through the sorting buffer to the appenders, and checkpoints. For one
 * thread. After an exception it must be discarded, along with its appenders.
 */
final class Pipeline implements TopicCursor.Listener {
  private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final Duration BATCH_INTERVAL = Duration.ofMillis(50);
  private static final Duration CLAIM_INTERVAL = Duration.ofMillis(250);

  /** Two seconds of a busy saver's events. A larger buffer only slows catching up. */
  private static final long AUTOMATIC_BUFFER_BYTES = 32 << 20;

  /** All pipelines together get this part of the heap at most. The store comes first. */
  private static final int HEAP_SHARE = 6;

  /** It may be committed once all that arrived by {@code at} has been delivered. */
  private record Checkpoint(long at, List<PartitionFeeds.Mark> marks) {}

  private final TopicCursor topicCursor;
  private final PartitionFeeds feeds;
  private final Appenders appenders;
  private final PipelineState state;
  private final Duration delay;
  private final long wantedBufferBytes;
  private final IntervalTimer marking;
  private final IntervalTimer batching;
  private final IntervalTimer claiming;
  private final Ticker ticker;
  private final SortingBuffer buffer = new SortingBuffer();
  private final Deque<Checkpoint> pending = new ArrayDeque<>();
  private final EventBatch batch = new EventBatch();
  private ClusterSnapshot cluster;
  private long bufferLimit;

  Pipeline(
      Settings settings,
      TopicCursor topicCursor,
      PartitionFeeds feeds,
      Appenders appenders,
      PipelineState state,
      ClusterSnapshot cluster,
      Ticker ticker) {
    long configured = settings.get(SaverSettings.BUFFER_BYTES);
    this.topicCursor = topicCursor;
    this.feeds = feeds;
    this.appenders = appenders;
    this.state = state;
    this.cluster = cluster;
    this.delay = settings.get(PipelineSettings.EVENT_DELAY);
    this.wantedBufferBytes = configured > 0 ? configured : AUTOMATIC_BUFFER_BYTES;
    this.ticker = ticker;
    this.batching = new IntervalTimer(BATCH_INTERVAL, ticker);
    this.claiming = new IntervalTimer(CLAIM_INTERVAL, ticker);
    this.marking = new IntervalTimer(settings.get(SaverSettings.CHECKPOINT_INTERVAL), ticker);
    marking.restart();
  }

  /** Does what is due, and waits briefly if that is nothing. */
  void step(ClusterSnapshot current) throws IOException {
    if (current.observedAt() != cluster.observedAt()) {
      checkPositions();
    }
    cluster = current;
    bufferLimit =
        Math.min(
            wantedBufferBytes,
            Runtime.getRuntime().maxMemory() / HEAP_SHARE / Math.max(1, current.pipelines()));
    if (claiming.tick()) {
      handOver(feeds.outdated(current));
      state.retry("Claiming partitions", () -> feeds.claim(current));
    }
    topicCursor.poll(POLL_TIMEOUT, this);
    if (marking.tick()) {
      mark();
    }
    if (batching.tick()) {
      deliver(ticker.read() - delay.toNanos());
    }
  }

  /** Only when Kafka has just answered the saver, so that an outage holds up no delivery. */
  private void checkPositions() {
    try {
      topicCursor.check(this);
    } catch (IOException e) {
      LOG.debug("Cannot check the positions; the saver reports trouble with Kafka", e);
    }
  }

  /** Delivers and commits all that was read, so that whoever comes next repeats nothing. */
  void finish() throws IOException {
    handOver(feeds.all());
  }

  private void handOver(List<Integer> partitions) throws IOException {
    if (!partitions.isEmpty()) {
      mark();
      deliver(ticker.read());
      state.retry("Handing partitions over", () -> feeds.release(partitions));
    }
  }

  @Override
  public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
    batch.clear();
    cursor.read(record, cluster.rules(), batch);
    confirmed(cursor);
    long now = ticker.read();
    int logger = -1;
    Appenders.Route route = null;
    for (int row = 0; row < batch.size(); row++) {
      if (route == null || batch.logger.get(row) != logger) {
        logger = batch.logger.get(row);
        route = appenders.routeOf(batch.names.texts().get(logger));
      }
      if (route.takes(StoredEvent.levelOf(batch.levelOf(row))) && !isDeleted(row)) {
        boolean timely = batch.time.get(row) <= record.received() + delay.toMillis();
        StoredEvent event = new StoredEvent(batch, row, appenders.contextView());
        buffer.add(new Held(event, route.appenders(), now, timely));
      }
    }
    while (buffer.bytes() > bufferLimit) {
      deliver(buffer.halfway(now));
    }
  }

  private boolean isDeleted(int row) {
    return !cluster.rules().retention().deletions().isEmpty()
        && batch.received.get(row)
            < cluster.rules().retention().deletedBefore(batch.originOf(row).stream());
  }

  @Override
  public void confirmed(PartitionCursor cursor) {
    feeds.of(cursor.partition()).begin();
  }

  @Override
  public void jumped(PartitionCursor cursor, Discontinuity jump) {
    int partition = cursor.partition();
    long missed = feeds.of(partition).jumped(jump);
    if (missed > 0) {
      LOG.error(
          "Pipeline {}: Kafka deleted {} records of partition {} before they were read",
          appenders.contextView().getName(),
          missed,
          partition);
    } else if (jump.cause() != Discontinuity.Cause.DELETED) {
      LOG.error(
          "Pipeline {}, partition {}: {}",
          appenders.contextView().getName(),
          partition,
          jump.describe());
    }
  }

  private void mark() {
    pending.add(new Checkpoint(ticker.read(), feeds.mark(cluster.rules().retention())));
  }

  private void deliver(long arrivedBy) throws IOException {
    for (Held held : buffer.release(arrivedBy)) {
      for (CheckedAppender appender : held.appenders()) {
        append(appender, held.event());
      }
      state.progressed(1, buffer.bytes());
    }
    state.progressed(0, buffer.bytes());
    Checkpoint reached = null;
    while (!pending.isEmpty() && pending.peek().at() - arrivedBy <= 0) {
      reached = pending.remove();
    }
    boolean intact = flush(reached != null);
    appenders.checkHealth();
    if (!intact) {
      rewind();
    } else if (reached != null) {
      List<PartitionFeeds.Mark> marks = reached.marks();
      state.retry("Checkpointing", () -> feeds.commit(marks));
      state.recovered();
    }
  }

  private void append(CheckedAppender appender, StoredEvent event) throws IOException {
    try {
      appender.append(event);
    } catch (IOException | RuntimeException e) {
      String work = "The " + appender;
      state.failed(work, e);
      state.retry(work, () -> appender.append(event));
    }
  }

  /** False if an appender has failed on the way, and so may have lost what it was given. */
  private boolean flush(boolean durably) throws IOException {
    boolean intact = true;
    for (CheckedAppender appender : appenders.all()) {
      intact &= state.retry("Flushing the " + appender, appender::flush);
      if (durably) {
        intact &= state.retry("Syncing the " + appender, appender::sync);
      }
    }
    return intact;
  }

  private void rewind() {
    buffer.clear();
    pending.clear();
    feeds.all().forEach(feeds::drop);
    marking.restart();
  }
}
