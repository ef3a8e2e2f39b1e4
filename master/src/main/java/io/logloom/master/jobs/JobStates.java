package io.logloom.master.jobs;

import io.logloom.client.api.Explanation.State;
import io.logloom.master.cluster.programs.RunStatus;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** Translates what YARN and a run's record say into a job's state. */
public final class JobStates {
  private JobStates() {}

  /** An application master gives its verdict a moment before the application ends. */
  public static State of(ApplicationReport report) {
    return switch (report.getFinalApplicationStatus()) {
      case SUCCEEDED -> State.SUCCEEDED;
      case FAILED -> State.FAILED;
      case KILLED -> State.KILLED;
      case ENDED -> State.UNKNOWN;
      case UNDEFINED -> report.getFinishTime() > 0 ? State.UNKNOWN : State.RUNNING;
    };
  }

  public static State of(RunStatus run) {
    return switch (run.status()) {
      case PENDING, RUNNING -> State.RUNNING;
      case SUCCEEDED -> State.SUCCEEDED;
      case FAILED -> State.FAILED;
      case STOPPED -> State.KILLED;
    };
  }
}
