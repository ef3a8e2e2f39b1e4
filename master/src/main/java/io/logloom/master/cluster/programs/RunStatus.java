package io.logloom.master.cluster.programs;

import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.redact.Redactor;
import io.logloom.master.cluster.ProgramLauncher.Activity;
import io.logloom.master.cluster.ProgramLauncher.Phase;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Run.State;
import io.logloom.runnables.program.Runs.Exit;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a run is going, or went.
 *
 * @param exits of the instances that have ended
 * @param reason why it failed or is pending, where that is known
 */
public record RunStatus(
    String run,
    StreamId stream,
    @Nullable String application,
    int instances,
    String startedAt,
    State status,
    List<Exit> exits,
    String reason) {
  /** YARN quotes command lines and standard error. */
  public RunStatus {
    reason = Redactor.maskCredentials(reason);
  }

  /** The exits must have been read after the activity, or the last of them could be missed. */
  static RunStatus of(Run run, Activity activity, List<Exit> exits) {
    State state;
    String reason;
    boolean allExited = exits.size() >= run.instances();
    if (run.stopRequested() && (allExited || activity.phase() == Phase.ENDED)) {
      reason = "";
      state = State.STOPPED;
    } else if (allExited) {
      reason =
          exits.stream()
              .filter(exit -> exit.status() != 0)
              .map(RunStatus::describe)
              .collect(Collectors.joining("; "));
      state = reason.isEmpty() ? State.SUCCEEDED : State.FAILED;
    } else {
      reason = activity.diagnostics();
      state =
          switch (activity.phase()) {
            case PENDING -> State.PENDING;
            case RUNNING -> State.RUNNING;
            case ENDED -> State.FAILED;
          };
    }
    return of(run, state, exits, reason);
  }

  static RunStatus of(Run run, State state, List<Exit> exits, String reason) {
    String startedAt = IsoTimeWriter.format(run.startedAt());
    return new RunStatus(
        run.id(),
        run.stream(),
        run.application(),
        run.instances(),
        startedAt,
        state,
        exits,
        reason);
  }

  private static String describe(Exit exit) {
    String what = exit.status() < 0 ? "was ended by YARN" : "exited";
    return "instance %d %s with status %d".formatted(exit.instance(), what, exit.status());
  }
}
