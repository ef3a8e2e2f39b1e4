package io.logloom.runnables.harvester;

import io.logloom.http.access.JobPlacement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a task. Kafka has the events of all that was read.
 *
 * @param placement the task's, or the one that a container has chosen
 * @param isService whether nothing was read, because the application was one of Logloom's own
 * @param files those that the harvester got to. The others need a new task
 */
public record HarvestResult(JobPlacement placement, boolean isService, List<FileResult> files) {
  /** {@code problem} is null for a file that was read. */
  public record FileResult(String path, long length, Outcome outcome, @Nullable String problem) {}

  /** How the reading of a file ended. */
  public enum Outcome {
    READ,
    /** The content is at fault, so another try would be no use. */
    BAD,
    /** The file system did not give the content, but may later. */
    UNAVAILABLE,
    /** The service's user may not read the file. */
    DENIED
  }
}
