package io.logloom.master;

import com.google.common.base.Throwables;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Settings;
import io.logloom.master.yarn.YarnPlatform;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.runnables.service.SystemService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The process behind {@code logloom master}. It serves until it is terminated, or with the argument
 * {@code stop-savers} does just that. The script shows what it prints.
 */
public final class MasterMain {
  private static final Logger LOG = LoggerFactory.getLogger(MasterMain.class);

  private MasterMain() {}

  public static void main(String[] args) {
    try {
      Installation installation = Installation.ofThisProcess();
      Settings settings = Settings.load(installation.conf(), Map.of());
      Configuration hadoop = clusterConfiguration();
      if (List.of(args).equals(List.of("stop-savers"))) {
        stopSavers(settings, installation, hadoop);
        System.exit(0);
      }
      serve(settings, installation, hadoop);
    } catch (Exception | LinkageError e) {
      LOG.error("The master cannot go on", e);
      boolean explained = e instanceof IOException || e instanceof InvalidSettingsException;
      System.err.println("logloom: " + (explained ? e.getMessage() : Throwables.getRootCause(e)));
      System.exit(1);
    }
  }

  private static Configuration clusterConfiguration() throws IOException {
    Configuration hadoop = new YarnConfiguration(new HdfsConfiguration());
    if (hadoop.getResource(YarnConfiguration.YARN_SITE_CONFIGURATION_FILE) == null) {
      throw new IOException(
          "Found no yarn-site.xml; set HADOOP_CONF_DIR to the cluster's client configuration");
    }
    return hadoop;
  }

  private static void serve(Settings settings, Installation installation, Configuration hadoop)
      throws IOException, InterruptedException {
    ServiceLogs.startForJvm(settings, SystemService.MASTER, 0);
    Master master =
        Master.start(
            settings,
            installation,
            coordination -> new YarnPlatform(settings, installation, hadoop, coordination));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(master), "master-stop"));
    LOG.info("Serving at {}", master.url());
    // bin/logloom waits for these words.
    System.out.println("The master is serving at " + master.url());
    Thread.currentThread().join();
  }

  private static void stop(Master master) {
    try {
      master.close();
      LOG.info("Stopped");
    } catch (IOException e) {
      LOG.warn("The master did not stop cleanly", e);
    }
  }

  private static void stopSavers(Settings settings, Installation installation, Configuration hadoop)
      throws IOException, InterruptedException {
    try (Coordination coordination = Coordination.connect(settings);
        YarnPlatform yarn = new YarnPlatform(settings, installation, hadoop, coordination)) {
      List<String> stopped = yarn.stopSavers();
      System.out.println(
          stopped.isEmpty()
              ? "The savers are not running."
              : "The savers in " + String.join(" and ", stopped) + " have stopped.");
    }
  }
}
