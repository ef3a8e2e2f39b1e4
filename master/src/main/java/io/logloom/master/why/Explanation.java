package io.logloom.master.why;

import io.logloom.record.StreamId;
import io.logloom.search.output.Excerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer, as the API gives it. docs/investigate/why.md describes the members. */
record Explanation(
    String application,
    @Nullable String container,
    @Nullable String name,
    @Nullable String user,
    @Nullable String queue,
    @Nullable StreamId stream,
    @Nullable String run,
    ApplicationOutcome.State state,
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
    List<String> notices,
    List<String> notes) {

  /** A container that ended badly. Its {@code diagnostics} say who ended it and why. */
  record FailedContainer(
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
  record Cause(
      String cause,
      boolean followOn,
      boolean fatal,
      long count,
      int containers,
      String first,
      String last,
      Excerpt example) {}
}
