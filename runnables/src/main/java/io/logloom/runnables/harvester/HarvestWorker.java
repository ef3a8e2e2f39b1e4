package io.logloom.runnables.harvester;

import com.google.common.base.Ticker;
import io.logloom.client.LogloomException;
import io.logloom.fileinput.importing.AggregatedLogReader;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.runnables.harvester.HarvestQueue.Entry;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** One of a harvester's threads, with its own connection to Kafka. */
public final class HarvestWorker implements AutoCloseable {
  /** By then all of the timeouts of HDFS's and Kafka's clients have run out. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

  /** The reader gives up a file before this, also if the threads share one core. */
  private static final long SLOWEST_BYTES_A_SECOND = AggregatedLogReader.BYTES_A_SECOND / 4;

  /**
   * What the workers of one harvester share.
   *
   * @param user the service's
   * @param cpuNanos the CPU time of the calling thread
   */
  public record Context(
      HarvestQueue queue,
      TaskClaimer claimer,
      TaskPlacer.Factory placers,
      IOSupplier<RecordSender> senders,
      Configuration hadoop,
      String user,
      Ticker ticker,
      LongSupplier cpuNanos) {}

  private final Context context;
  private @Nullable RecordSender sender;
  private volatile @Nullable Deadline limit;

  public HarvestWorker(Context context) {
    this.context = context;
  }

  /**
   * Does one task, or returns false if there is none. It throws for a failure that is no file's
   * fault, and the task is then done again.
   */
  public boolean step() throws IOException {
    Optional<Entry> claimed = context.claimer().claim();
    if (claimed.isEmpty()) {
      return false;
    }
    Entry entry = claimed.get();
    long bytes = entry.task().files().stream().mapToLong(HarvestTask.File::length).sum();
    limit =
        Deadline.after(
            LONGEST_WAIT.plusSeconds(bytes / SLOWEST_BYTES_A_SECOND), context.ticker()::read);
    try {
      if (sender == null) {
        sender = context.senders().get();
      }
      new TaskRun(context, entry, sender).run();
      return true;
    } catch (LogloomException e) {
      close();
      throw new IOException(e.getMessage(), e);
    } finally {
      limit = null;
      context.claimer().ended(entry);
    }
  }

  /** Whether the present task has taken far longer than any can. For any thread. */
  boolean hangs() {
    Deadline current = limit;
    return current != null && current.hasPassed();
  }

  @Override
  public void close() {
    if (sender != null) {
      sender.close();
      sender = null;
    }
  }
}
