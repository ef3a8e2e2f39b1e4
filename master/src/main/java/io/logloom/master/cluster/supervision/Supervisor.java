package io.logloom.master.cluster.supervision;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.SupervisorSettings;
import io.logloom.master.cluster.ServiceDeployment;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The loop that reconciles one role's members, for as long as this master leads. */
public final class Supervisor implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
  private static final Duration LEADERSHIP_CHECK = Duration.ofMillis(100);
  private static final Duration INTERVAL = Duration.ofSeconds(1);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

  private final Role role;
  private final SupervisionStore store;
  private final Watchdog watchdog;
  private final Reconciler reconciler;
  private final Thread thread;
  private volatile boolean closed;
  private String lastFailure = "";

  /** Starts for the role of {@code coordination}. {@code hadoop} describes the store's cluster. */
  public Supervisor(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      Topic topic,
      ServiceDeployment deployment,
      BooleanSupplier leading) {
    role = coordination.role();
    store = new SupervisionStore(settings, coordination);
    DependencyProbe dependencies = new DependencyProbe(settings, hadoop, topic);
    HeartbeatMonitor heartbeats =
        new HeartbeatMonitor(settings.get(SupervisorSettings.HANG_TIMEOUT), System::nanoTime);
    watchdog = new Watchdog(coordination, deployment::kill, dependencies::outage, heartbeats);
    reconciler =
        new Reconciler(settings, coordination, topic, deployment, watchdog, InstantSource.system());
    thread = new Thread(() -> supervise(leading), role + "-supervisor");
    thread.setDaemon(true);
    thread.start();
  }

  private void supervise(BooleanSupplier leading) {
    try {
      while (!closed) {
        if (leading.getAsBoolean()) {
          publish(step());
          Thread.sleep(INTERVAL.toMillis());
        } else {
          watchdog.resetTimeouts();
          Thread.sleep(LEADERSHIP_CHECK.toMillis());
        }
      }
    } catch (InterruptedException e) {
      LOG.debug("No longer supervising the {}s", role);
    }
  }

  private List<String> step() throws InterruptedException {
    try {
      List<String> problems = reconciler.step();
      lastFailure = "";
      return problems;
    } catch (IOException | RuntimeException e) {
      String message =
          String.valueOf(e instanceof IOException ? e.getMessage() : Throwables.getRootCause(e));
      if (!closed && !message.equals(lastFailure)) {
        LOG.warn("Cannot supervise the {}s: {}", role, message, e);
      }
      lastFailure = message;
      watchdog.resetTimeouts();
      return List.of(message);
    }
  }

  private void publish(List<String> problems) {
    try {
      if (!closed) {
        store.publish(problems);
      }
    } catch (IOException e) {
      LOG.debug("Cannot publish {}", problems, e);
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread, STOP_TIMEOUT);
  }
}
