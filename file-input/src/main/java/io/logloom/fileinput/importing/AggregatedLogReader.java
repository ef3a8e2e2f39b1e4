package io.logloom.fileinput.importing;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.job.PlacedContainer;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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
   * @param isBackfill whether the events are marked as imported, so that they raise no alerts
   */
  public record Job(
      String id, Placer placer, ToLongFunction<StreamId> cutoff, boolean isBackfill) {}

  /**
   * What a file's first containers say.
   *
   * @param choices each that any of them made, once
   * @param isLoglooms whether they are Logloom's own services
   */
  public record Survey(List<StreamChoice> choices, boolean isLoglooms) {}

  private final Configuration hadoop;
  private final RecordSender sender;
  private final FileSettings settings = FileSettings.parse(Map.of(), null);

  public AggregatedLogReader(Configuration hadoop, RecordSender sender) {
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
            settings, job.placer(), sender, job.isBackfill(), job.cutoff(), source -> null);
    long[] events = {0};
    new AggregatedLog(hadoop, file, job.id())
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

  /** Sends nothing. A job's choice may be in any container, and applies to all that make none. */
  public Survey survey(FileStatus file, String job) throws IOException {
    return new AggregatedLog(hadoop, file, job).survey();
  }
}
