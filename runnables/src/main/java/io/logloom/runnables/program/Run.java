package io.logloom.runnables.program;

import io.logloom.coordination.levels.Threshold;
import io.logloom.record.StreamId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a program.
 *
 * @param application its YARN application, or null outside YARN
 * @param startedAt epoch milliseconds
 * @param levels those that it was launched with, by logger
 * @param outcome null until a master has seen that it is over
 */
public record Run(
    String id,
    StreamId stream,
    int instances,
    @Nullable String application,
    long startedAt,
    Map<String, Threshold> levels,
    boolean stopRequested,
    @Nullable Outcome outcome) {

  /** A run goes on for as long as any instance does, and succeeds only if all of them do. */
  public enum State {
    PENDING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    STOPPED;

    public boolean isFinal() {
      return this != PENDING && this != RUNNING;
    }
  }

  /** How a run ended, which is kept for longer than YARN may remember it. */
  public record Outcome(State status, String reason) {}

  public static Run of(ProgramSpec spec, @Nullable String application, long startedAt) {
    return new Run(
        spec.run(),
        spec.stream(),
        spec.instances(),
        application,
        startedAt,
        spec.levels(),
        false,
        null);
  }

  public Run withStopRequested() {
    return new Run(id, stream, instances, application, startedAt, levels, true, outcome);
  }

  public Run with(Outcome ended) {
    return new Run(id, stream, instances, application, startedAt, levels, stopRequested, ended);
  }
}
