package io.logloom.runnables.collector.syslog;

import com.google.common.base.Ticker;
import io.logloom.parsers.RecordBatcher;
import io.logloom.publish.Transport;
import io.logloom.runnables.collector.kafka.SharedProducer;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds records until Kafka has them. Whoever adds must stop while it {@link #isFull}. */
final class SendQueue {
  static final int CAPACITY_BYTES = 32 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(SendQueue.class);
  private static final RetryPolicy RETRY = RetryPolicy.fixed(Duration.ofSeconds(1));
  private static final RetryPolicy POLL = RetryPolicy.fixed(Duration.ofMillis(20));

  private final SharedProducer kafka;
  private final Ticker ticker;
  private final BlockingQueue<RecordBatcher.Finished> unsent = new LinkedBlockingQueue<>();
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong events = new AtomicLong();
  private final AtomicLong refusedEvents = new AtomicLong();
  private final Thread sender = new Thread(this::sendAll, "syslog-sender");
  private volatile long progressNanos;
  private volatile boolean failing;

  SendQueue(SharedProducer kafka, Ticker ticker) {
    this.kafka = kafka;
    this.ticker = ticker;
    sender.setDaemon(true);
    sender.start();
  }

  void add(RecordBatcher.Finished record) {
    if (bytes.getAndAdd(record.bytes().length) == 0) {
      progressNanos = ticker.read();
    }
    events.addAndGet(record.events());
    unsent.add(record);
  }

  boolean isFull() {
    return bytes.get() >= CAPACITY_BYTES;
  }

  /** The events that Kafka does not have yet. */
  long events() {
    return events.get();
  }

  /** How long something has waited with nothing being acknowledged. */
  Duration stalledFor() {
    return bytes.get() == 0 ? Duration.ZERO : Duration.ofNanos(ticker.read() - progressNanos);
  }

  /** The events that Kafka will never take. */
  long refusedEvents() {
    return refusedEvents.get();
  }

  private void sendAll() {
    try {
      while (true) {
        RecordBatcher.Finished record = unsent.take();
        if (failing) {
          failing = false;
          Thread.sleep(RETRY.pauseAfter(1).toMillis());
        }
        RETRY.retry(() -> trySend(record));
      }
    } catch (InterruptedException e) {
      LOG.debug("No longer sending syslog messages");
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
  private boolean trySend(RecordBatcher.Finished record) throws InterruptedException {
    try {
      int partition = kafka.route(record.stream(), Transport.NO_PARTITION);
      CompletableFuture<Void> sent = kafka.send(record, partition);
      sent.whenComplete((done, failure) -> settle(record, failure));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private void settle(RecordBatcher.Finished record, @Nullable Throwable failure) {
    if (failure != null && !(failure.getCause() instanceof Transport.RefusedException)) {
      failing = true;
      unsent.add(record);
      return;
    }
    if (failure != null) {
      LOG.error("Dropped {} syslog messages", record.events(), failure);
      refusedEvents.addAndGet(record.events());
    }
    progressNanos = ticker.read();
    events.addAndGet(-record.events());
    bytes.addAndGet(-record.bytes().length);
  }

  /** Waits at most so long for Kafka, and says in the log what it had to give up. */
  void close(Duration patience) throws InterruptedException {
    try {
      POLL.retryUntil(Deadline.after(patience, ticker::read), () -> bytes.get() <= 0);
    } finally {
      sender.interrupt();
      if (events() > 0) {
        LOG.error("Stopping with {} syslog messages that Kafka has not acknowledged", events());
      }
    }
  }
}
