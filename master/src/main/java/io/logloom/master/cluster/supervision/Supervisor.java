package io.logloom.master.cluster.supervision;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.Coordination;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.SupervisorSettings;
import io.logloom.master.cluster.ServiceDeployment;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The loop that reconciles the savers, or the collectors, for as long as this master leads. What it
 * tells about them comes from ZooKeeper, so every master tells the same.
 */
public final class Supervisor implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
  private static final String PATH = "/supervision";
  private static final Duration LEADERSHIP_CHECK = Duration.ofMillis(100);
  private static final Duration INTERVAL = Duration.ofSeconds(1);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

  /** The znode with the outcome of the leader's last step. */
  record Findings(List<String> problems) {}

  private final Coordination coordination;
  private final ServiceDeployment deployment;
  private final SupervisionStore requests;

  private final Watchdog watchdog;
  private final Reconciler reconciler;
  private @Nullable Thread thread;
  private volatile boolean closed;
  private String lastFailure = "";

  /**
   * For the role of {@code coordination}. {@code hadoop} describes the cluster that the store is
   * in.
   */
  public Supervisor(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      Topic topic,
      ServiceDeployment deployment) {
    this.coordination = coordination;
    this.deployment = deployment;
    this.requests = new SupervisionStore(settings, coordination);
    DependencyProbe dependencies = new DependencyProbe(settings, hadoop, topic);
    HeartbeatMonitor heartbeats =
        new HeartbeatMonitor(settings.get(SupervisorSettings.HANG_TIMEOUT), System::nanoTime);
    this.watchdog = new Watchdog(coordination, deployment::kill, dependencies::outage, heartbeats);
    this.reconciler =
        new Reconciler(settings, coordination, topic, deployment, watchdog, InstantSource.system());
  }

  public void start(BooleanSupplier leading) {
    thread = new Thread(() -> supervise(leading), coordination.role() + "-supervisor");
    thread.setDaemon(true);
    thread.start();
  }

  /** How many should run. */
  public int requested() throws IOException {
    return requests.current().requested();
  }

  /** What the leading master has found that an admin should know. */
  public List<String> problems() throws IOException {
    return problemsIn(coordination);
  }

  static List<String> problemsIn(Coordination coordination) throws IOException {
    return coordination.read(PATH, Findings.class).map(Findings::problems).orElse(List.of());
  }

  public Optional<String> applicationId() throws IOException {
    return deployment.applicationId();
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
      LOG.debug("No longer supervising the {}s", coordination.role());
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
        LOG.warn("Cannot supervise the {}s: {}", coordination.role(), message, e);
      }
      lastFailure = message;
      watchdog.resetTimeouts();
      return List.of(message);
    }
  }

  private void publish(List<String> problems) {
    try {
      if (!closed && !problems.equals(problems())) {
        coordination.write(PATH, new Findings(problems));
      }
    } catch (IOException e) {
      LOG.debug("Cannot publish {}", problems, e);
    }
  }

  @Override
  public void close() {
    closed = true;
    if (thread != null) {
      thread.interrupt();
      Uninterruptibles.joinUninterruptibly(thread, STOP_TIMEOUT);
    }
  }
}
