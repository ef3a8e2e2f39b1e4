package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** The requests and answers about jobs. A job is one YARN application. Times are ISO times. */
public final class JobsApi {
  private JobsApi() {}

  /** Jobs, newest first. */
  public record JobList(
      List<Job> jobs,
      @JsonPropertyDescription("The value of 'after' for the next page. Absent on the last page.")
          @Nullable
          String next,
      List<String> notices) {}

  /** The counts are of the events that the caller may read. */
  public record Job(
      String id,
      @JsonPropertyDescription("Empty if only the job's logs are known, as are queue and type.")
          String name,
      String user,
      String queue,
      String type,
      @JsonPropertyDescription("RUNNING, SUCCEEDED, FAILED, KILLED or UNKNOWN.") String state,
      String namespace,
      List<String> tags,
      String started,
      @JsonPropertyDescription("Absent while the job runs.") @Nullable String finished,
      long events,
      long errors,
      long bytes,
      @JsonPropertyDescription("The harvest of its aggregated logs: awaited, done, failed or off.")
          String logs) {}

  /** One job. The containers are those that have events. */
  public record JobDetails(
      Job job,
      @Nullable String diagnostics,
      List<Attempt> attempts,
      @JsonPropertyDescription("Why the harvest has failed or waits.") @Nullable
          String harvestProblem,
      List<Container> containers,
      List<String> notices,
      List<String> notes) {}

  /** One run of the job's application master, in {@code container}. */
  public record Attempt(
      String id, @Nullable String container, @Nullable String host, @Nullable String diagnostics) {}

  /** {@code isMaster} says whether it ran an application master. */
  public record Container(
      String id,
      @Nullable String host,
      boolean isMaster,
      long events,
      long errors,
      List<LogFile> files) {}

  /** The events of one of a container's files. */
  public record LogFile(String name, long events, long errors) {}

  /**
   * Asks where a container's files belong. The namespace, application and program are the
   * container's own choice, as far as it made one.
   */
  public record PlacementRequest(
      @JsonPropertyDescription("The owner of the files. It counts if YARN has forgotten the job.")
          @Nullable
          String owner,
      @JsonPropertyDescription("Who wrote the files. They are refused if the job is another's.")
          @Nullable
          String writer,
      @Nullable String namespace,
      @Nullable String application,
      @Nullable String program,
      @JsonPropertyDescription("The container's id, if its files can wait for the job's choice.")
          @Nullable
          String waiting) {}

  /** Where a container's files belong. */
  public record Placement(
      String namespace,
      String application,
      @JsonPropertyDescription("If absent, each file's program is the stem of its name.") @Nullable
          String program,
      @JsonPropertyDescription("Whether the container made a choice, and it was accepted.")
          boolean accepted,
      @JsonPropertyDescription("The topic's partition count when the job was first placed.")
          int partitions,
      @JsonPropertyDescription("Whether default/yarn has events of the job.")
          boolean storedInDefault,
      @JsonPropertyDescription("Whether to ask again, since the job may yet choose a namespace.")
          boolean waits) {}
}
