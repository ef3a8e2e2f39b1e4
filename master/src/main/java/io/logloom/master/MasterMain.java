package io.logloom.master;

import io.logloom.coordination.Coordination;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.KerberosSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.yarn.HdfsDirectories;
import io.logloom.master.cluster.yarn.YarnPlatform;
import io.logloom.master.security.access.AccessControl;
import io.logloom.runnables.kerberos.Keytab;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.runnables.service.SystemService;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The process behind {@code logloom master}. It serves until it is terminated, or with the argument
 * {@code stop-savers} does just that. The script shows what it prints.
 */
public final class MasterMain {
  private static final Daemon DAEMON = new Daemon("master");

  private MasterMain() {}

  public static void main(String[] args) {
    DAEMON.run(
        (settings, installation) -> {
          Configuration hadoop = clusterConfiguration();
          logIn(settings, hadoop);
          if (List.of(args).equals(List.of("stop-savers"))) {
            stopSavers(settings, installation, hadoop);
            System.exit(0);
          }
          serve(settings, installation, hadoop);
        });
  }

  private static Configuration clusterConfiguration() throws IOException {
    Configuration hadoop = new YarnConfiguration(new HdfsConfiguration());
    if (hadoop.getResource(YarnConfiguration.YARN_SITE_CONFIGURATION_FILE) == null) {
      throw new IOException(
          "Found no yarn-site.xml; set HADOOP_CONF_DIR to the cluster's client configuration");
    }
    return hadoop;
  }

  private static void logIn(Settings settings, Configuration hadoop) throws IOException {
    Optional<Keytab> keytab = Keytab.of(settings);
    if (keytab.isPresent()) {
      keytab.get().useForHadoop(hadoop);
      keytab.get().useForZooKeeper();
    } else if (SecurityUtil.getAuthenticationMethod(hadoop) != AuthenticationMethod.SIMPLE) {
      throw new IOException(
          "The cluster uses Kerberos; set %s and %s"
              .formatted(KerberosSettings.PRINCIPAL.key(), KerberosSettings.KEYTAB.key()));
    }
  }

  private static void serve(Settings settings, Installation installation, Configuration hadoop)
      throws IOException, InterruptedException {
    HdfsDirectories.check(settings, hadoop);
    Master master =
        Master.start(
            settings,
            installation,
            coordination -> {
              // Not before the topic is there, or a broker might create it with its own defaults.
              ServiceLogs.startForJvm(settings, SystemService.MASTER, 0);
              return new YarnPlatform(settings, installation, hadoop, coordination);
            },
            router -> {});
    if (settings.get(AccessSettings.ENABLED)) {
      // bin/logloom passes this line on.
      System.out.println(
          "The admin token is in " + AccessControl.adminTokenFile(settings, installation));
    }
    master.awaitWarmUp();
    DAEMON.serve(master, master.url());
  }

  private static void stopSavers(Settings settings, Installation installation, Configuration hadoop)
      throws IOException, InterruptedException {
    try (Coordination coordination = Coordination.connect(settings);
        YarnPlatform yarn = new YarnPlatform(settings, installation, hadoop, coordination)) {
      yarn.stopHarvesters()
          .forEach(id -> System.out.println("The harvesters in " + id + " have stopped."));
      yarn.stopCollectors()
          .forEach(id -> System.out.println("The collectors in " + id + " have stopped."));
      List<String> stopped = yarn.stopSavers();
      System.out.println(
          stopped.isEmpty()
              ? "The savers are not running."
              : "The savers in " + String.join(" and ", stopped) + " have stopped.");
    }
  }
}
