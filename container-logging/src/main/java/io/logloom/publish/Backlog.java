package io.logloom.publish;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.logloom.record.Level;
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
 * One source's events that are not acknowledged yet: the open record, the finished batches in
 * memory, and those that have moved to the spool. The publisher's threads meet here. No method does
 * any IO, so a logging thread waits only for another's encoding, or for a moment in a flood.
 */
final class Backlog {
  /** The longest that flooding threads stand back for the spooler, once in a record. */
  private static final Duration GIVE_WAY = Duration.ofMillis(20);

  private final long capacity;
  private final DropCounter drops = new DropCounter();

  // By sequence. The oldest batch moves to the spool first, so all of those come before these.
  private final NavigableMap<Long, SpoolFile> spooled = new TreeMap<>();
  private final NavigableMap<Long, Batch> inMemory = new TreeMap<>();

  private Source source;
  private RecordEncoder encoder;
  private boolean spoolTakesMore;
  private long bytesInMemory;
  private long filledAtNanos = System.nanoTime();
  private long nextNumber;
  private long nextSequence;

  /** Batches before this sequence do not wait for others. */
  private long dueBefore;

  /** Assumed until the sender has looked, or a brief program could end before it does. */
  private boolean hasInherited = true;

  Backlog(Source source, long capacity) {
    this.source = source;
    this.capacity = capacity;
    this.encoder = new RecordEncoder(source);
  }

  /** Takes the event, or counts it as dropped. Only taken events get numbers. */
  synchronized void add(Event event) {
    if (isSpoolerBehind()) {
      giveWayToSpooler();
    }
    if (hasRoomFor(event.level())) {
      encode(event);
    } else {
      drops.crowdedOut(event.level());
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

  synchronized void setSpoolTakesMore(boolean takesMore) {
    spoolTakesMore = takesMore;
    notifyAll();
  }

  synchronized void countUnreadable() {
    drops.unreadable();
  }

  synchronized void countUndeliverable(int events) {
    drops.undeliverable(events);
  }

  /** Adds an event that counts the drops, if there are any and there is room again. */
  synchronized void reportDrops() {
    if (drops.total() > 0 && hasRoomFor(Level.TRACE)) {
      encode(drops);
    }
  }

  /** Finishes the open record, with any drops that can be reported. */
  synchronized void seal() {
    reportDrops();
    finishDue();
  }

  /** Finishes the open record with any drops. Returns a mark for {@link #awaitDelivered}. */
  synchronized long sealForFlush() {
    if (drops.total() > 0 && bytesInMemory < 2 * capacity) {
      encode(drops);
    }
    finishDue();
    return nextSequence;
  }

  /** The sequence that the next batch will get. */
  synchronized long mark() {
    return nextSequence;
  }

  /** Waits until sending is due or worth it; if no batch comes in time, finishes the open one. */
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

  /** The oldest batches, unless they are in the spool. They stay until they are removed. */
  synchronized List<Batch> oldestInMemory(int limit) {
    List<Batch> oldest = new ArrayList<>();
    if (spooled.isEmpty()) {
      inMemory.values().stream().limit(limit).forEach(oldest::add);
    }
    return oldest;
  }

  /** Forgets a batch. Returns its file if it has one by now. */
  synchronized @Nullable SpoolFile remove(long sequence) {
    release(sequence);
    notifyAll();
    return spooled.remove(sequence);
  }

  /** Waits until memory is crowded, and says whether it is. */
  synchronized boolean awaitCrowded(Duration time) throws InterruptedException {
    return await(this::isCrowded, time);
  }

  /** The next batch for the spool: one from before the mark, or any while memory is crowded. */
  synchronized @Nullable Batch nextToSpool(long mark) {
    boolean due = !inMemory.isEmpty() && (inMemory.firstKey() < mark || isCrowded());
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
   * Threads that do nothing but log can keep the spooler from this lock and from the CPU until the
   * buffer is full, although the disk could take it all. All of them wait, or the others would fill
   * it meanwhile. This never waits for Kafka.
   */
  private void giveWayToSpooler() {
    try {
      await(() -> !isSpoolerBehind(), GIVE_WAY.minusNanos(System.nanoTime() - filledAtNanos));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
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
      Batch batch =
          new Batch(source.id(), source.stream(), nextSequence++, events, encoder.finish());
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

  /** Each level has a part of the buffer that those below it cannot take. */
  private boolean hasRoomFor(Level level) {
    int severity = level.severity();
    int eighths =
        severity < Level.INFO.severity()
            ? 4
            : level == Level.INFO ? 6 : level == Level.WARN ? 7 : 8;
    return bytesInMemory + encoder.size() < capacity / 8 * eighths;
  }

  /** Well before memory is crowded, since sending takes a while. */
  private boolean isWorthSending() {
    return bytesInMemory >= capacity / 16;
  }

  private boolean isSpoolerBehind() {
    return spoolTakesMore && bytesInMemory >= capacity / 8 * 3;
  }

  private boolean isCrowded() {
    return bytesInMemory > capacity / 4;
  }

  private boolean release(long sequence) {
    Batch batch = inMemory.remove(sequence);
    bytesInMemory -= batch == null ? 0 : batch.record.length;
    return batch != null;
  }

  private long oldestSequence() {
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
