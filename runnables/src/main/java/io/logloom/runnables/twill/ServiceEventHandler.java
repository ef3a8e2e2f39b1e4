package io.logloom.runnables.twill;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Crashes;
import io.logloom.coordination.Role;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.twill.api.EventHandler;
import org.apache.twill.internal.appmaster.TrackerService;
import org.apache.twill.internal.yarn.FinalStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs in a service's application master. It records how containers end, and serves the savers'
 * page: the ResourceManager can reach this process, but not a master that listens on loopback.
 */
public final class ServiceEventHandler extends EventHandler {
  private static final Logger LOG = LoggerFactory.getLogger(ServiceEventHandler.class);

  /** Anyone may ask for the page, and that must not become load on ZooKeeper and Kafka. */
  private static final Duration PAGE_LIFE = Duration.ofSeconds(2);

  /** Twill's thread has a container to replace, and must not wait for ZooKeeper. */
  private final Executor recorder =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setNameFormat("exit-recorder").setDaemon(true).build());

  @Override
  public void started() {
    if (context.getApplicationName().endsWith(Role.SAVER.service)) {
      TrackerService.show(Suppliers.memoizeWithExpiration(SaversPage::current, PAGE_LIFE));
    }
  }

  /** A service ends well only by being stopped. */
  @Override
  public void killed() {
    FinalStatus.set(FinalApplicationStatus.SUCCEEDED, "Stopped on request.");
  }

  @Override
  public void containerStopped(String runnable, int instance, String container, int exitStatus) {
    Crashes.Exit exit =
        new Crashes.Exit(instance, container, exitStatus, System.currentTimeMillis());
    recorder.execute(
        () -> {
          try (Coordination coordination = Coordination.connect(ShippedFiles.settings())) {
            Crashes.record(coordination.of(Role.ofService(runnable)), exit);
          } catch (IOException e) {
            LOG.warn("Cannot record {}", exit, e);
          }
        });
  }
}
