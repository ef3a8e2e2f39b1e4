package io.logloom.sandbox;

import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.master.cluster.ServiceDeployment;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The sandbox's own machine, without YARN. Nothing on it outlives the sandbox. */
final class LocalPlatform implements Platform {
  private final Configuration hadoop = new Configuration();
  private final LocalSavers savers;
  private final LocalPrograms programs;

  LocalPlatform(
      Settings settings, Installation installation, Path runDirectory, Coordination coordination)
      throws IOException {
    savers = new LocalSavers(settings, hadoop);
    programs = new LocalPrograms(installation, runDirectory, new Runs(coordination));
  }

  @Override
  public Configuration hadoop() {
    return hadoop;
  }

  @Override
  public ServiceDeployment savers() {
    return savers;
  }

  /** The sandbox's own collector is all that there is. */
  @Override
  public Optional<ServiceDeployment> collectors() {
    return Optional.empty();
  }

  @Override
  public ProgramLauncher programs() {
    return programs;
  }

  @Override
  public void close() {
    programs.close();
    savers.close();
  }
}
