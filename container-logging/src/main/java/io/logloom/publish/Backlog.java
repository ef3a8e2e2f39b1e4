package io.logloom.publish;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.QuotaLevel;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One source's unacknowledged events: the open record, the finished batches in memory, and the
 * batches in the spool. All of the publisher's threads share it. No method does IO, so a logging
 * thread waits only while another one encodes, or briefly in a flood of events.
 */
final class Backlog {
  /** In a flood, logging threads wait at most this long for the spooler after each full record. */
  private static final Duration MAX_WAIT_FOR_SPOOLER = Duration.ofMillis(20);

  private final long capacity;
  private final DropCounter drops = new DropCounter();
  private final JvmQuota quota = new JvmQuota();

  // By sequence. The oldest batch is spooled first, so spooled batches precede those in memory.
  private final NavigableMap<Long, SpoolFile> spooled = new TreeMap<>();
  private final NavigableMap<Long, Batch> inMemory = new TreeMap<>();

  private Source source;
  private RecordEncoder encoder;
  private boolean spoolTakesMore;
  private long bytesInMemory;
  private long filledAtNanos = System.nanoTime();
  private long nextNumber;
  private long nextSequence;
  private long droppedEver;
  private long undeliverableEver;

  /** Batches before this sequence are sent without waiting for more. */
  private long dueBefore;

  /** Whether earlier JVMs left spool files. True until checked, so that a short program waits. */
  private boolean hasInherited = true;

  Backlog(Source source, long capacity) {
    this.source = source;
    this.capacity = capacity;
    this.encoder = new RecordEncoder(source);
  }

  /** Adds the event, or counts it as dropped. A dropped event gets no number. */
  synchronized void add(Event event) {
    if (quota.drops(event.level())) {
      return;
    }
    if (isSpoolerBehind()) {
      waitForSpooler();
    }
    if (hasRoomFor(event.level())) {
      encode(event);
    } else {
      drops.bufferFull(event.level());
      droppedEver++;
    }
  }

  synchronized Source source() {
    return source;
  }

  synchronized void relabel(Source relabelled) {
    finishDue();
    source = relabelled;
    encoder = new RecordEncoder(relabelled);
  }

  synchronized void setQuota(QuotaLevel level) {
    quota.set(level);
  }

  synchronized void setSpoolTakesMore(boolean takesMore) {
    spoolTakesMore = takesMore;
    notifyAll();
  }

  synchronized void countUnreadable() {
    drops.unreadable();
    droppedEver++;
  }

  /** The source may be that of an earlier JVM's spool file. */
  synchronized void countUndeliverable(long ofSource, int events) {
    drops.undeliverable(events);
    undeliverableEver += ofSource == source.id() ? events : 0;
  }

  synchronized long droppedEver() {
    return droppedEver;
  }

  synchronized long undeliverableEver() {
    return undeliverableEver;
  }

  /** Adds an event that counts the drops, if there are any and there is room again. */
  synchronized void reportDrops() {
    if (hasRoomFor(Level.TRACE)) {
      encodeReports(false);
    }
  }

  /** Finishes the open record, after adding a report of drops if there is room. */
  synchronized void seal() {
    reportDrops();
    finishDue();
  }

  /** Finishes the open record with any drops. Returns a mark for {@link #awaitDelivered}. */
  synchronized long sealForFlush() {
    if (bytesInMemory < 2 * capacity) {
      encodeReports(true);
    }
    finishDue();
    return nextSequence;
  }

  /** The sequence that the next batch will get. */
  synchronized long mark() {
    return nextSequence;
  }

  /** The sequence after the batches that have all events so far, the open record included. */
  synchronized long end(boolean seal) {
    if (seal) {
      finishRecord();
    }
    return encoder.events() > 0 ? nextSequence + 1 : nextSequence;
  }

  synchronized byte @Nullable [] recordOf(long sequence) {
    Batch batch = inMemory.get(sequence);
    return batch == null ? null : batch.record;
  }

  /** Waits until sending is worthwhile. If no batch comes in time, finishes the open one. */
  synchronized void linger(Duration time) throws InterruptedException {
    await(() -> oldestSequence() < dueBefore || !spooled.isEmpty() || isWorthSending(), time);
    if (oldestSequence() == nextSequence) {
      seal();
    }
  }

  /** The oldest of the batches in the spool. */
  synchronized List<SpoolFile> oldestSpooled(int limit) {
    return spooled.values().stream().limit(limit).collect(Collectors.toList());
  }

  /** The oldest batches in memory, or none while older ones are in the spool. */
  synchronized List<Batch> oldestInMemory(int limit) {
    List<Batch> oldest = new ArrayList<>();
    if (spooled.isEmpty()) {
      inMemory.values().stream().limit(limit).forEach(oldest::add);
    }
    return oldest;
  }

  /** Removes a batch. Returns its spool file, if it has been spooled meanwhile. */
  synchronized @Nullable SpoolFile remove(long sequence) {
    release(sequence);
    notifyAll();
    return spooled.remove(sequence);
  }

  /** Waits until the buffer is full enough to spool, and returns whether it is. */
  synchronized boolean awaitNeedsSpooling(Duration time) throws InterruptedException {
    return await(this::needsSpooling, time);
  }

  /** The next batch to spool: one from before the mark, or any while the buffer is filling up. */
  synchronized @Nullable Batch nextToSpool(long mark) {
    boolean due = !inMemory.isEmpty() && (inMemory.firstKey() < mark || needsSpooling());
    return due ? inMemory.firstEntry().getValue() : null;
  }

  /** Replaces a batch by its file. Returns false if the batch was removed in the meantime. */
  synchronized boolean replace(SpoolFile file) {
    boolean held = release(file.sequence);
    if (held) {
      spooled.put(file.sequence, file);
      notifyAll();
    }
    return held;
  }

  /** Makes flushes wait for the files that earlier JVMs left, too. */
  synchronized void setHasInherited(boolean any) {
    hasInherited = any;
    notifyAll();
  }

  synchronized boolean awaitDelivered(long mark, Duration time) throws InterruptedException {
    return await(() -> oldestSequence() >= mark && !hasInherited, time);
  }

  /** How many events from before the mark would be lost if the JVM ended now. */
  synchronized long eventsAtRisk(long mark) {
    return inMemory.headMap(mark).values().stream().mapToLong(batch -> batch.events).sum();
  }

  /**
   * Threads that log nonstop can starve the spooler of this lock and of the CPU, so that the buffer
   * fills although the disk could keep up. So they all pause briefly. This never waits for Kafka.
   */
  private void waitForSpooler() {
    try {
      await(
          () -> !isSpoolerBehind(),
          MAX_WAIT_FOR_SPOOLER.minusNanos(System.nanoTime() - filledAtNanos));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void encodeReports(boolean forFlush) {
    if (drops.total() > 0) {
      encode(drops);
    }
    Event overQuota = quota.report(forFlush);
    if (overQuota != null) {
      encode(overQuota);
    }
  }

  private void encode(Event event) {
    event.encode(encoder, nextNumber);
    nextNumber++;
    if (encoder.isFull()) {
      filledAtNanos = System.nanoTime();
      finishRecord();
    }
  }

  private void finishRecord() {
    int events = encoder.events();
    if (events > 0) {
      String container = source.context().getOrDefault(Attributes.CONTAINER, "");
      Batch batch =
          new Batch(
              source.id(), source.stream(), container, nextSequence++, events, encoder.finish());
      inMemory.put(batch.sequence, batch);
      bytesInMemory += batch.record.length;
      if (isWorthSending()) {
        notifyAll();
      }
    }
  }

  private void finishDue() {
    finishRecord();
    if (dueBefore < nextSequence) {
      dueBefore = nextSequence;
      notifyAll();
    }
  }

  /** Reserves part of the buffer for each higher level, so that low levels are dropped first. */
  private boolean hasRoomFor(Level level) {
    int severity = level.severity();
    int eighths =
        severity < Level.INFO.severity()
            ? 4
            : level == Level.INFO ? 6 : level == Level.WARN ? 7 : 8;
    return bytesInMemory + encoder.size() < capacity / 8 * eighths;
  }

  /** Sending takes time, so it starts well before spooling would. */
  private boolean isWorthSending() {
    return bytesInMemory >= capacity / 16;
  }

  private boolean isSpoolerBehind() {
    return spoolTakesMore && bytesInMemory >= capacity / 8 * 3;
  }

  private boolean needsSpooling() {
    return bytesInMemory > capacity / 4;
  }

  private boolean release(long sequence) {
    Batch batch = inMemory.remove(sequence);
    bytesInMemory -= batch == null ? 0 : batch.record.length;
    return batch != null;
  }

  synchronized long oldestSequence() {
    if (!spooled.isEmpty()) {
      return spooled.firstKey();
    }
    return inMemory.isEmpty() ? nextSequence : inMemory.firstKey();
  }

  private boolean await(BooleanSupplier condition, Duration time) throws InterruptedException {
    long deadline = System.nanoTime() + time.toNanos();
    while (!condition.getAsBoolean()) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        return false;
      }
      NANOSECONDS.timedWait(this, left);
    }
    return true;
  }
}
