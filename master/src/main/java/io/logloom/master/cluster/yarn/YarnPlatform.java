package io.logloom.master.cluster.yarn;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.Platform;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.master.cluster.ServiceDeployment;
import io.logloom.master.cluster.YarnApplications;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** A Hadoop cluster. Opening it needs only ZooKeeper, so a master starts while YARN is down. */
public final class YarnPlatform implements Platform {
  /** Hadoop's default is a quarter of an hour, during which status could not say what is wrong. */
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  private static final Duration CONNECT_RETRY = Duration.ofSeconds(2);

  private final Configuration hadoop;
  private final ResourceManager resourceManager;
  private final TwillLauncher twill;
  private final YarnServiceDeployment savers;
  private final YarnServiceDeployment collectors;
  private final YarnServiceDeployment harvesters;
  private final ProgramLauncher programs;

  public YarnPlatform(
      Settings settings, Installation installation, Configuration hadoop, Coordination coordination)
      throws IOException {
    this.hadoop = hadoop;
    YarnConfiguration yarn = new YarnConfiguration(hadoop);
    yarn.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, CONNECT_TIMEOUT.toMillis());
    yarn.setLong(
        YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, CONNECT_RETRY.toMillis());
    yarn.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 1);
    // Logloom neither writes to the Timeline Service nor reads it, and must not stop with it.
    yarn.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    yarn.setBoolean(YarnConfiguration.APPLICATION_HISTORY_ENABLED, false);
    InstantSource clock = InstantSource.system();
    resourceManager = new ResourceManager(yarn);
    twill = new TwillLauncher(settings, installation, yarn, coordination, resourceManager, clock);
    savers =
        new YarnServiceDeployment(settings, hadoop, coordination, resourceManager, twill, clock);
    collectors =
        new YarnServiceDeployment(
            settings, hadoop, coordination.of(Role.COLLECTOR), resourceManager, twill, clock);
    harvesters =
        new YarnServiceDeployment(
            settings, hadoop, coordination.of(Role.HARVESTER), resourceManager, twill, clock);
    programs =
        KerberosSettings.isOn(settings)
            ? new ProxyUserPrograms(settings, yarn, coordination, resourceManager, twill, clock)
            : new YarnPrograms(settings, resourceManager, twill);
  }

  @Override
  public Configuration hadoop() {
    return hadoop;
  }

  @Override
  public ServiceDeployment savers() {
    return savers;
  }

  @Override
  public Optional<ServiceDeployment> collectors() {
    return Optional.of(collectors);
  }

  @Override
  public Optional<ServiceDeployment> harvesters() {
    return hadoop.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)
        ? Optional.of(harvesters)
        : Optional.empty();
  }

  @Override
  public ProgramLauncher programs() {
    return programs;
  }

  @Override
  public YarnApplications applications() {
    return resourceManager;
  }

  /** Returns, once they have ended, the applications that the savers were running in. */
  public List<String> stopSavers() throws IOException, InterruptedException {
    return savers.stop();
  }

  /** The same for the collectors. */
  public List<String> stopCollectors() throws IOException, InterruptedException {
    return collectors.stop();
  }

  /** The same for the harvesters. */
  public List<String> stopHarvesters() throws IOException, InterruptedException {
    return harvesters.stop();
  }

  /** Leaves savers and programs running. */
  @Override
  public void close() {
    if (programs instanceof ProxyUserPrograms renewing) {
      renewing.close();
    }
    twill.close();
    resourceManager.close();
  }
}
