package io.logloom.sandbox;

import com.google.inject.servlet.GuiceFilter;
import io.logloom.core.ScratchDirectory;
import io.logloom.master.cluster.Installation;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.service.CompositeService;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.AsyncDispatcher;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.webapp.WebApp;

/** A ResourceManager and a NodeManager inside this JVM. The containers are real processes. */
final class MiniYarn implements AutoCloseable {
  private static final Duration START_TIMEOUT = Duration.ofSeconds(60);
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry(YarnConfiguration.YARN_MINICLUSTER_FIXED_PORTS, "true"),
          Map.entry(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, "16384"),
          Map.entry(YarnConfiguration.NM_BIND_HOST, Ports.HOST),
          Map.entry(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, "128"),
          Map.entry(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, "100"),
          Map.entry(YarnConfiguration.NM_VMEM_CHECK_ENABLED, "false"),
          Map.entry(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, "100"),
          // Nothing here needs it, and a page in a browser could reach it.
          Map.entry(YarnConfiguration.ENABLE_REST_APP_SUBMISSIONS, "false"),
          // Each launch brings its own copy of the jars.
          Map.entry(YarnConfiguration.NM_LOCALIZER_CACHE_TARGET_SIZE_MB, "512"),
          Map.entry("yarn.scheduler.capacity.maximum-am-resource-percent", "1"));

  private final Path directory;
  private final MiniYARNCluster cluster;

  /** Nothing is started yet. The directory is emptied, as YARN keeps nothing over a restart. */
  MiniYarn(Path directory) throws IOException {
    this.directory = directory;
    // The containers of a sandbox that was killed are still running.
    Processes.end(ProcessHandle.allProcesses().filter(this::isOwnContainer), Processes.GRACE);
    new ScratchDirectory(directory).close();
    System.setProperty("test.build.data", Files.createDirectories(directory).toString());
    cluster = new MiniYARNCluster("nodes", 1, 1, 1);
  }

  /**
   * Returns once containers can be launched.
   *
   * @param client the addresses, as clients know them
   * @param confDirectory the containers' {@code HADOOP_CONF_DIR}
   */
  void start(Map<String, String> client, Path confDirectory, Installation installation)
      throws IOException, InterruptedException {
    YarnConfiguration configuration = new YarnConfiguration();
    SETTINGS.forEach(configuration::set);
    client.forEach(configuration::set);
    String javaHome = System.getProperty("logloom.node.java.home", System.getProperty("java.home"));
    // For the tracking pages of Logloom's applications.
    Path options = OwnerCheckControl.writeJvmOptions(installation, directory.resolve("am.options"));
    configuration.set(
        YarnConfiguration.NM_ADMIN_USER_ENV,
        "MALLOC_ARENA_MAX=4,JAVA_HOME=%s,HADOOP_CONF_DIR=%s,LOGLOOM_AM_OPTIONS_FILE=%s"
            .formatted(javaHome, confDirectory, options));
    cluster.init(configuration);
    ResourceManager resourceManager = cluster.getResourceManager();
    resourceManager.registerServiceListener(
        service -> {
          if (service.isInState(Service.STATE.STARTED)) {
            keepWebRoutes(resourceManager);
          }
        });
    cluster.start();
    try {
      if (!cluster.waitForNodeManagersToConnect(START_TIMEOUT.toMillis())) {
        throw new IOException("The NodeManager did not reach the ResourceManager");
      }
    } catch (YarnException e) {
      throw new IOException("YARN did not start: " + e.getMessage(), e);
    }
  }

  /** Guice has one static set of routes, in which the NodeManager's would replace these. */
  private static void keepWebRoutes(ResourceManager resourceManager) {
    try {
      WebApp web = (WebApp) field(ResourceManager.class, "webApp").get(resourceManager);
      Object filter =
          web.httpServer().getWebAppContext().getServletHandler().getFilter("guice").getFilter();
      field(GuiceFilter.class, "injectedPipeline")
          .set(filter, field(GuiceFilter.class, "pipeline").get(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Hadoop is not the one that the sandbox was built for", e);
    }
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private boolean isOwnContainer(ProcessHandle process) {
    return process
        .info()
        .commandLine()
        .filter(command -> command.contains("-Dlogloom.log.dir=" + directory + "/"))
        .isPresent();
  }

  /** Stopping the cluster takes half a minute, and all that matters of it is its containers. */
  @Override
  public void close() {
    try {
      // Without its events, the NodeManager launches nothing in the place of what is ended.
      if (cluster.isInState(Service.STATE.STARTED)
          && cluster.getNodeManager(0).getNMContext().getContainerManager()
              instanceof CompositeService containers) {
        containers.getServices().stream()
            .filter(AsyncDispatcher.class::isInstance)
            .forEach(Service::stop);
      }
    } finally {
      Processes.endDescendants();
    }
  }
}
