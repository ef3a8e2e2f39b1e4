package io.logloom.master.cluster.yarn;

import static java.util.Comparator.comparing;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ServiceDeployment;
import io.logloom.master.cluster.supervision.Backoff;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.SignalContainerCommand;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one YARN application of a role alive. Twill replaces a single one that dies.
 *
 * <p>An application that is outdated or stuck goes on working while the next one starts. Each new
 * member takes over from the old one of its number as it joins, and then the old application is
 * stopped.
 */
final class YarnServiceDeployment implements ServiceDeployment {
  private static final Logger LOG = LoggerFactory.getLogger(YarnServiceDeployment.class);
  private static final String PATH = "/deployment";

  /** How long a new application waits for room before the old one has to give up its own. */
  private static final Duration OVERLAP = Duration.ofSeconds(30);

  /** Signals travel with a NodeManager's heartbeat, and a thread dump has to arrive first. */
  private static final Duration DUMP_TIME = Duration.ofSeconds(2);

  /**
   * The znode that lets any master find the application.
   *
   * @param fingerprint what {@code application} was launched with
   * @param launching the same for the latest launch, written before it
   */
  record Deployment(
      @Nullable String application, @Nullable String fingerprint, @Nullable String launching) {
    static final Deployment NONE = new Deployment(null, null, null);

    boolean precedes(ApplicationId other) {
      return application == null || ApplicationId.fromString(application).compareTo(other) < 0;
    }
  }

  private final Role role;
  private final Coordination coordination;
  private final ResourceManager resourceManager;
  private final TwillLauncher twill;
  private final ServiceLauncher launcher;
  private final InstantSource clock;
  private final Backoff backoff = new Backoff(System::nanoTime);
  private final ContainerCountPlanner planner = new ContainerCountPlanner(System::nanoTime);
  private String lastFailure = "";

  YarnServiceDeployment(
      Settings settings,
      Configuration hadoop,
      Coordination coordination,
      ResourceManager resourceManager,
      TwillLauncher twill,
      InstantSource clock) {
    this.role = coordination.role();
    this.coordination = coordination;
    this.resourceManager = resourceManager;
    this.twill = twill;
    this.launcher = new ServiceLauncher(role, settings, hadoop, twill);
    this.clock = clock;
  }

  @Override
  public Optional<String> applicationId() throws IOException {
    return Optional.ofNullable(deployment().application());
  }

  @Override
  public Set<String> running() throws IOException {
    Set<String> containers = new HashSet<>();
    for (ApplicationReport application : live()) {
      containers.addAll(resourceManager.workers(application));
    }
    return containers;
  }

  @Override
  public void restart(String container) throws IOException {
    resourceManager.signal(container, SignalContainerCommand.GRACEFUL_SHUTDOWN);
  }

  @Override
  public void kill(String container) throws IOException, InterruptedException {
    resourceManager.signal(container, SignalContainerCommand.OUTPUT_THREAD_DUMP);
    Thread.sleep(DUMP_TIME.toMillis());
    resourceManager.signal(container, SignalContainerCommand.FORCEFUL_SHUTDOWN);
  }

  @Override
  public List<String> reconcile(int requested, List<Member> members)
      throws IOException, InterruptedException {
    if (requested == 0) {
      stop();
      return List.of();
    }
    Deployment deployment = deployment();
    List<ApplicationReport> others = new ArrayList<>(live());
    if (others.isEmpty()) {
      return launch(requested, whyEnded(deployment));
    }
    ApplicationReport newest = others.remove(others.size() - 1);
    ApplicationId id = newest.getApplicationId();
    if (deployment.precedes(id)) {
      // A master has died between submitting it and recording it.
      remember(id, deployment.launching());
      return List.of();
    }
    if (!id.toString().equals(deployment.application())) {
      return launch(requested, whyEnded(deployment));
    }
    if (!launcher.fingerprint().equals(deployment.fingerprint())) {
      return launch(requested, "The jars or settings have changed since " + id + " was launched");
    }
    return adjust(newest, others, requested, members);
  }

  private List<String> adjust(
      ApplicationReport application,
      List<ApplicationReport> older,
      int requested,
      List<Member> members)
      throws IOException, InterruptedException {
    Set<String> workers = resourceManager.workers(application);
    int missing = requested - workers.size();
    long joined = members.stream().map(Member::place).filter(workers::contains).count();
    boolean overdue = clock.millis() - application.getStartTime() > OVERLAP.toMillis();
    boolean queued = missing > 0 && ResourceManager.isQueued(application);
    if (joined >= requested || (overdue && queued)) {
      for (ApplicationReport old : older) {
        LOG.info("Stopping {}, which has been replaced", old.getApplicationId());
        twill.stop(old);
      }
    }
    if (application.getYarnApplicationState() != YarnApplicationState.RUNNING) {
      return List.of(describe(application));
    }
    String attempt = application.getCurrentApplicationAttemptId().toString();
    ContainerCountPlanner.Move move = planner.next(attempt, requested, workers.size(), queued);
    if (move == ContainerCountPlanner.Move.REPLACE) {
      return launch(
          requested,
          "%s stays at %d of %d containers"
              .formatted(application.getApplicationId(), workers.size(), requested));
    }
    if (move == ContainerCountPlanner.Move.RESIZE
        && twill.resize(application, role.service, requested)) {
      planner.told(requested);
    }
    return missing > 0
        ? List.of(resourceManager.room(application).explain(launcher.containers(missing)))
        : List.of();
  }

  private List<String> launch(int requested, String reason)
      throws IOException, InterruptedException {
    if (backoff.tryAttempt()) {
      LOG.info("Launching the {}s. {}", role, reason);
      String fingerprint = launcher.fingerprint();
      Deployment before = deployment();
      coordination.write(
          PATH, new Deployment(before.application(), before.fingerprint(), fingerprint));
      try {
        remember(launcher.launch(requested), fingerprint);
        lastFailure = "";
        return List.of();
      } catch (IOException | IllegalArgumentException e) {
        LOG.warn("Cannot launch the {}s", role, e);
        lastFailure = String.valueOf(e.getMessage());
      }
    }
    return List.of(
        "The %ss will be launched again shortly. %s"
            .formatted(role, lastFailure.isEmpty() ? reason : lastFailure));
  }

  private String whyEnded(Deployment deployment) throws IOException {
    String id = deployment.application();
    return id == null
        ? "They have no application"
        : resourceManager
            .find(id)
            .map(YarnServiceDeployment::describe)
            .orElse("YARN no longer knows " + id);
  }

  private static String describe(ApplicationReport report) {
    return "%s is %s. %s"
        .formatted(
            report.getApplicationId(),
            report.getYarnApplicationState(),
            ResourceManager.diagnostics(report))
        .strip();
  }

  /** Oldest first. */
  private List<ApplicationReport> live() throws IOException {
    return resourceManager.named(launcher.name()).stream()
        .filter(report -> !ResourceManager.hasEnded(report))
        .sorted(comparing(ApplicationReport::getApplicationId))
        .toList();
  }

  private Deployment deployment() throws IOException {
    return coordination.read(PATH, Deployment.class).orElse(Deployment.NONE);
  }

  private void remember(ApplicationId application, @Nullable String fingerprint)
      throws IOException {
    coordination.write(PATH, new Deployment(application.toString(), fingerprint, fingerprint));
    LOG.info("The {}s are in {}", role, application);
  }

  /** Stops them all, and says which applications that ended. A leading master launches anew. */
  List<String> stop() throws IOException, InterruptedException {
    List<ApplicationReport> applications = live();
    for (ApplicationReport application : applications) {
      twill.stop(application);
    }
    coordination.delete(PATH);
    return applications.stream().map(report -> report.getApplicationId().toString()).toList();
  }
}
