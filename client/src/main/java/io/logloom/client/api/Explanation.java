package io.logloom.client.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;

/** Why a YARN application failed. docs/investigate/why.md describes the members. */
public record Explanation(
    String application,
    @Nullable String container,
    @Nullable String name,
    @Nullable String user,
    @Nullable String queue,
    @Nullable String stream,
    @Nullable String run,
    State state,
    String stateFrom,
    @Nullable String diagnostics,
    @Nullable String started,
    @Nullable String finished,
    String summary,
    @Nullable FailedContainer firstFailure,
    List<FailedContainer> containers,
    List<Cause> causes,
    List<Excerpt> nodeManager,
    long events,
    @JsonPropertyDescription("The id of the run with which a diff compares it.") @Nullable
        String lastGoodRun,
    List<String> notices,
    @JsonPropertyDescription("What is left out by design, or is only good to know.")
        List<String> notes) {

  /** How the application ended, if it has. */
  public enum State {
    FAILED,
    KILLED,
    SUCCEEDED,
    RUNNING,
    UNKNOWN
  }

  /** A container that ended badly. Its {@code diagnostics} say who ended it and why. */
  public record FailedContainer(
      String id,
      @Nullable String host,
      @Nullable Integer exitCode,
      @Nullable String meaning,
      @Nullable String diagnostics,
      @Nullable String time) {}

  /**
   * Equal errors.
   *
   * @param fatal whether it ended a task or a process
   * @param containers how many had it
   */
  public record Cause(
      String cause,
      @JsonPropertyDescription("Whether it is a consequence of another failure.") boolean followOn,
      boolean fatal,
      long count,
      int containers,
      String first,
      String last,
      Excerpt example) {}
}
