package io.logloom.marker;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/**
 * Maintains this JVM's marker in one directory. What is on disk is true at every instant, so the
 * JVM may be killed in any method. Not thread-safe.
 */
public final class MarkerWriter implements Closeable {
  /** Readers hold undecided bytes back, and must not wait for a JVM that can never send. */
  private static final Duration UNDECIDED_LIMIT = Duration.ofMinutes(10);

  /** How long after its drop an event may still be written to a file. */
  private static final Duration DOUBT = Duration.ofSeconds(1);

  /** Bytes that are covered once each outbox's batches are safe up to an end. */
  private static final class Checkpoint {
    final List<TrackedFile.Growth> growths;
    final Map<Outbox, Long> ends = new HashMap<>();
    final long nanoTime;

    Checkpoint(List<TrackedFile.Growth> growths, long nanoTime) {
      this.growths = growths;
      this.nanoTime = nanoTime;
    }
  }

  /** What is known of an outbox. */
  private static final class Progress {
    long settled;

    /** The batches from {@code settled} up to this sequence are kept. */
    long kept;

    /** The sequence after the batches of the latest checkpoint. */
    long end;

    long dropped;
    long undeliverable;
  }

  private final Marker marker = new Marker();
  private final TrackedFiles files = new TrackedFiles(marker.files);
  private final MarkerFile out;
  private final boolean keepsRecords;
  private final LongSupplier nanoTime;
  private final Map<Outbox, Progress> outboxes = new HashMap<>();
  private final Deque<Checkpoint> undecided = new ArrayDeque<>();
  private long doubtUntil;
  private boolean exiting;

  /** Whether a kept record is one that this JVM will never send. */
  private boolean keptForGood;

  /**
   * @param keepsRecords whether the directory is a container's, whose readers send kept records
   */
  public MarkerWriter(Path directory, boolean keepsRecords, LongSupplier nanoTime) {
    this.out = new MarkerFile(directory, marker);
    this.keepsRecords = keepsRecords;
    this.nanoTime = nanoTime;
    this.doubtUntil = nanoTime.getAsLong();
  }

  /** Any file may have events of any outbox. */
  public void add(Outbox outbox) {
    outboxes.put(outbox, new Progress());
    marker.streams.add(outbox.source().stream());
    if (marker.choice.isEmpty()) {
      marker.choice.putAll(outbox.choice());
    }
  }

  /** For an outbox that sends nothing more. */
  public void remove(Outbox outbox) throws IOException {
    try {
      checkpoint(true);
    } finally {
      Progress progress = outboxes.remove(outbox);
      if (progress != null && progress.settled < outbox.end(false)) {
        keptForGood |= progress.kept > progress.settled;
        if (progress.kept < outbox.end(false)) {
          leaveUncovered();
        }
      }
    }
  }

  public void addPrinted(PrintedFile file) throws IOException {
    files.addPrinted(file);
  }

  /**
   * Says whose events are all shipped, from now on.
   *
   * @param logged the directory's files, and whose events each one has
   * @param starts where this JVM's bytes begin in a file that is new among them
   * @param all the outputs of the JVM, for its consoles
   */
  public void setShipped(
      Map<Path, List<ShippedOutput>> logged, ToLongFunction<Path> starts, List<ShippedOutput> all)
      throws IOException {
    if (files.setShipped(logged, starts, all)) {
      note(false, false);
      settle();
    }
  }

  /** Says that any checkpoint may be the last. */
  public void setExiting() {
    exiting = true;
  }

  /**
   * To be called a few times a second, after {@link #setShipped}. It finishes no batch, since small
   * batches would fill the spool.
   */
  public void tick() throws IOException {
    files.tick();
    note(false, false);
    settle();
  }

  /**
   * To be called before a batch leaves the JVM's memory. Afterwards the marker covers the batch's
   * lines, if the batch could be kept.
   *
   * @param urgent whether there may be no later call
   */
  public void checkpoint(boolean urgent) throws IOException {
    note(urgent, true);
    if (keepsRecords) {
      outboxes.forEach(this::keep);
    }
    settle();
  }

  /** Decides what can be decided, and writes the marker. To be called when Kafka has a batch. */
  public void settle() throws IOException {
    outboxes.forEach(this::update);
    for (Checkpoint first; (first = undecided.peek()) != null; undecided.remove()) {
      boolean safe = first.ends.entrySet().stream().allMatch(this::isSafe);
      if (!safe && nanoTime.getAsLong() - first.nanoTime < UNDECIDED_LIMIT.toNanos()) {
        break;
      }
      first.growths.forEach(growth -> growth.decide(safe));
    }
    if (!keptForGood && outboxes.values().stream().allMatch(one -> one.kept <= one.settled)) {
      out.dropKept();
      marker.partitions.clear();
    }
    out.write(exiting);
  }

  /** Releases the lock. To be called after the last outbox is removed. */
  @Override
  public void close() throws IOException {
    try (MarkerFile unusedMarker = out;
        TrackedFiles unusedFiles = files) {
      leaveUncovered();
      setExiting();
      files.setShipped(Collections.emptyMap(), path -> 0, Collections.emptyList());
      tick();
    }
  }

  /** Reads the lengths first, so that the batches have the events of all those bytes. */
  private void note(boolean urgent, boolean seal) throws IOException {
    LoggingCalls.runBetween(
        () -> {
          long now = nanoTime.getAsLong();
          Checkpoint next = new Checkpoint(files.note(urgent, doubtUntil - now > 0), now);
          outboxes.forEach(
              (outbox, progress) -> {
                progress.end = outbox.end(seal);
                next.ends.put(outbox, progress.end);
              });
          if (!next.growths.isEmpty()) {
            undecided.add(next);
          }
        });
  }

  private void keep(Outbox outbox, Progress progress) {
    for (long next = Math.max(progress.kept, outbox.settled()); next < progress.end; next++) {
      byte[] record = outbox.record(next);
      if (record == null ? outbox.settled() <= next : !out.keep(record)) {
        return;
      }
      progress.kept = next + 1;
    }
  }

  private void update(Outbox outbox, Progress progress) {
    long settled = outbox.settled();
    long undeliverable = outbox.undeliverable();
    long dropped = outbox.dropped();
    if (undeliverable > progress.undeliverable || dropped > progress.dropped) {
      keptForGood |= undeliverable > progress.undeliverable && progress.kept > progress.settled;
      leaveUncovered();
    }
    progress.settled = settled;
    progress.undeliverable = undeliverable;
    progress.dropped = dropped;
    if (outbox.partition() >= 0) {
      marker.partitions.put(outbox.source().id(), outbox.partition());
    }
  }

  private boolean isSafe(Map.Entry<Outbox, Long> end) {
    Progress progress = outboxes.get(end.getKey());
    return progress == null || Math.max(progress.settled, progress.kept) >= end.getValue();
  }

  /** Which lines are those of the lost events is not known. */
  private void leaveUncovered() {
    undecided.forEach(checkpoint -> checkpoint.growths.forEach(growth -> growth.decide(false)));
    undecided.clear();
    files.doubt();
    doubtUntil = nanoTime.getAsLong() + DOUBT.toNanos();
  }
}
