package io.logloom.master.cluster;

import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.Run;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs programs on one platform, which records each instance's exit and never runs one twice. */
public interface ProgramLauncher {
  /**
   * Returns once the platform has accepted the run and no longer needs the bundle where it is.
   *
   * @param user the Hadoop user that it runs as on a Kerberos cluster; elsewhere it is the master's
   * @return the YARN application, if there is one
   * @throws IllegalArgumentException if the platform refuses such containers
   */
  Optional<String> launch(ProgramBundle bundle, ContainerSpec containers, @Nullable String user)
      throws IOException, InterruptedException;

  Activity activity(Run run) throws IOException;

  /** Asks the instances to end, kills those that take long, and returns when nothing is left. */
  void stop(Run run) throws IOException, InterruptedException;

  /** Whether anything of a run is left on the platform. */
  enum Phase {
    PENDING,
    RUNNING,
    ENDED
  }

  /** The phase, with what the platform has to say about it, which may be nothing. */
  record Activity(Phase phase, String diagnostics) {}
}
