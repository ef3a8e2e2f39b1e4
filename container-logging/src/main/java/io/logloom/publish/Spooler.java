package io.logloom.publish;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;

/** Moves batches to disk when the buffer fills, or when they have waited too long. */
final class Spooler implements Runnable {
  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration PAUSE_WHEN_STUCK = Duration.ofMillis(100);

  private final Backlog backlog;
  private final MarkedBatches marks;
  private final Spool spool;
  private final long limit;
  private final long reserveForFlush;
  private final RecurringFailure failure;

  Spooler(
      PublisherSettings settings,
      Backlog backlog,
      MarkedBatches marks,
      Spool spool,
      Consumer<String> report) {
    this.backlog = backlog;
    this.marks = marks;
    this.spool = spool;
    this.limit = settings.spoolBytes();
    // A program's last events matter most, so a long outage must leave room for them.
    this.reserveForFlush = Math.min(2 * settings.bufferBytes(), limit / 2);
    this.failure = new RecurringFailure(report);
    backlog.setSpoolTakesMore(limit > 0);
  }

  @Override
  public void run() {
    try {
      long waitingSinceLastPeriod = 0;
      while (true) {
        boolean tookAll =
            spillWhatIsDue(backlog.awaitNeedsSpooling(PERIOD), waitingSinceLastPeriod);
        backlog.setSpoolTakesMore(tookAll && limit > 0);
        if (!tookAll) {
          Thread.sleep(PAUSE_WHEN_STUCK.toMillis());
        }
        waitingSinceLastPeriod = backlog.mark();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean spillWhatIsDue(boolean needsSpooling, long waitingSinceLastPeriod) {
    try {
      if (needsSpooling) {
        backlog.reportDrops(); // Do not seal: records fill quickly now, and full ones are cheaper.
      } else {
        backlog.seal();
      }
      return spill(needsSpooling ? 0 : waitingSinceLastPeriod, limit - reserveForFlush);
    } catch (OutOfMemoryError e) {
      return false; // The program may recover from a full heap, and then needs this thread.
    }
  }

  /** Moves every batch from before the mark, on the calling thread, as far as there is room. */
  void spillForFlush(long mark) {
    spill(mark, limit);
  }

  private synchronized boolean spill(long mark, long room) {
    try {
      for (Batch batch; (batch = backlog.nextToSpool(mark)) != null; ) {
        marks.beforeLeavingMemory(batch);
        SpoolFile file = spool.write(batch, room);
        if (file == null) {
          return false;
        }
        if (!backlog.replace(file)) {
          spool.delete(file);
        }
        failure.end("the spool works again");
      }
      return true;
    } catch (IOException | UnsupportedOperationException e) {
      failure.begin("cannot write to the spool " + spool.directory() + ": " + e);
      return false;
    }
  }
}
