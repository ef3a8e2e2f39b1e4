package io.logloom.fileinput.importing;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.job.PlacedContainer;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/**
 * The harvester's way to read YARN's aggregated logs: TFile and IFile, finished and rolled. It
 * sends what an import would, asks nothing about single files, copies nothing to disk, and changes
 * nothing in the JVM. For one thread.
 *
 * <p>An {@link IOException} means that the file cannot be read whole, and comes after all has been
 * sent that could be. A {@link io.logloom.client.LogloomException} means that Kafka or the placer
 * is unavailable.
 */
public final class AggregatedLogReader {
  /**
   * The job that a file is of. Containers of other jobs are refused.
   *
   * @param cutoff the epoch millisecond before which a stream's events are not sent, or 0
   * @param wasSent whether another route may have sent lines before the cutoff
   * @param isBackfill whether the events are marked as imported, so that they raise no alerts
   */
  public record Job(
      String id,
      Placer placer,
      ToLongFunction<StreamId> cutoff,
      boolean wasSent,
      boolean isBackfill) {}

  /** The file has used up its time, and would do so again. */
  public static final class TooCostlyException extends IOException {
    TooCostlyException(Duration limit) {
      super(
          "it holds too much for its size, and was given up after %d seconds. 'logloom import' has no such limit"
              .formatted(limit.toSeconds()));
    }
  }

  /** A file may take a second of CPU time for each of these, and {@link #LEAST_TIME}. */
  public static final long BYTES_A_SECOND = 200_000;

  private static final Duration LEAST_TIME = Duration.ofSeconds(30);

  private final LongSupplier cpuNanos;
  private final Configuration hadoop;
  private final RecordSender sender;
  private final FileSettings settings = FileSettings.parse(Map.of(), null);

  /**
   * @param cpuNanos the time that the calling thread has worked, without its waits
   */
  public AggregatedLogReader(Configuration hadoop, RecordSender sender, LongSupplier cpuNanos) {
    this.cpuNanos = cpuNanos;
    this.hadoop = hadoop;
    this.sender = sender;
  }

  /**
   * Passes the file's events to the sender, and returns their number. Kafka has them after {@link
   * RecordSender#awaitAll}.
   *
   * @param from the file's length when it was last read, or 0; YARN appends to an IFile
   */
  public long read(FileStatus file, long from, Job job) throws IOException {
    PlacedContainer.Route route =
        new PlacedContainer.Route(
            settings,
            job.placer(),
            sender,
            job.isBackfill(),
            job.cutoff(),
            job.wasSent(),
            source -> null);
    long[] events = {0};
    open(file, job.id())
        .visit(
            from,
            logs -> {
              PlacedContainer container =
                  PlacedContainer.open(route, logs, null)
                      .orElseThrow(() -> new IOException("its job has no known owner"));
              logs.forEachLog(
                  log -> events[0] += container.send(logs.pathOf(log), log).numbers().sentEvents());
              return true;
            });
    return events[0];
  }

  /** Shows each container's side files to the visitor while it wants more, and sends nothing. */
  public void survey(FileStatus file, String job, Predicate<SideFiles> visitor) throws IOException {
    open(file, job).visit(0, logs -> visitor.test(logs.side()));
  }

  /** A user can write a small file that unpacks to terabytes, or names one part again and again. */
  private AggregatedLog open(FileStatus file, String job) throws IOException {
    Duration time = LEAST_TIME.plusSeconds(file.getLen() / BYTES_A_SECOND);
    Deadline limit = Deadline.after(time, cpuNanos);
    return new AggregatedLog(
        hadoop,
        file,
        job,
        () -> {
          if (limit.hasPassed()) {
            throw new TooCostlyException(time);
          }
        });
  }
}
