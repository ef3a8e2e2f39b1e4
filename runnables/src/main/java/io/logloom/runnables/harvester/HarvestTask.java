package io.logloom.runnables.harvester;

import io.logloom.http.access.JobPlacement;
import java.util.List;

/**
 * Asks for some of a job's aggregated files to be read. Times are epoch milliseconds.
 *
 * @param partitions the topic's partition count when the job was first seen
 * @param storedInDefault whether {@code default/yarn} has events of the job
 * @param wasSent whether an agent or an import has sent files of the job
 * @param isFirst whether none of the job's files has been read yet
 * @param backfill whether the job is old: it raises no alerts, and yields to fresh jobs
 */
public record HarvestTask(
    String job,
    long started,
    JobPlacement placement,
    int partitions,
    boolean storedInDefault,
    boolean wasSent,
    boolean isFirst,
    boolean backfill,
    long queued,
    List<File> files) {

  /**
   * One node's logs of the job.
   *
   * @param from how much of it an earlier task has read, since YARN may append to it
   */
  public record File(String path, long length, long modified, long from) {}
}
