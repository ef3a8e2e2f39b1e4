package io.logloom.master.cluster.programs;

import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import io.logloom.runnables.program.Run;
import java.util.function.Predicate;

/**
 * Selects runs by run id, YARN application id, or the scope of their program. It selects only runs
 * of the streams that are {@code allowed}.
 */
public record RunTarget(String text, Predicate<StreamId> allowed) {
  /** Describes what {@link #namesOneProgram} accepts. */
  public static final String ONE_PROGRAM =
      "namespace/application/program, a run id or a YARN application id";

  public static RunTarget parse(String text, Predicate<StreamId> allowed) {
    return new RunTarget(Scope.parse(text).toString(), allowed);
  }

  /** Required for changes, where a slip must not reach all the programs of a namespace. */
  public static boolean namesOneProgram(String text) {
    return Scope.isRunId(text) || YarnId.isApplication(text) || text.matches("[^/]+/[^/]+/[^/]+");
  }

  public boolean matches(Run run) {
    return allowed.test(run.stream())
        && (text.equals(run.id())
            || text.equals(run.application())
            || Scope.parse(text).contains(run.stream()));
  }
}
