package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Assignment;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Crashes;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Role;
import io.logloom.core.kafka.Topic;
import io.logloom.core.kafka.TopicState;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.HarvesterSettings;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.SupervisorSettings;
import io.logloom.master.cluster.ServiceDeployment;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares a role's members with the desired state, and takes one step toward it. */
final class Reconciler {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

  private final Role role;
  private final Settings settings;
  private final Coordination coordination;
  private final Topic topic;
  private final ServiceDeployment deployment;
  private final Watchdog watchdog;
  private final InstantSource clock;
  private final SupervisionStore store;
  private final Optional<LagScaler> scaler;

  Reconciler(
      Settings settings,
      Coordination coordination,
      Topic topic,
      ServiceDeployment deployment,
      Watchdog watchdog,
      InstantSource clock) {
    this.role = coordination.role();
    this.settings = settings;
    this.coordination = coordination;
    this.topic = topic;
    this.deployment = deployment;
    this.watchdog = watchdog;
    this.clock = clock;
    this.store = new SupervisionStore(settings, coordination);
    // A saver that keeps up is still a checkpoint behind.
    Duration usualLag = settings.get(SaverSettings.CHECKPOINT_INTERVAL);
    this.scaler =
        settings
            .get(SupervisorSettings.AUTOSCALE_LAG)
            .filter(lag -> role == Role.SAVER)
            .map(lag -> new LagScaler(lag.plus(usualLag), System::nanoTime));
  }

  /** Returns what an admin should know. */
  List<String> step() throws IOException, InterruptedException {
    List<Member> members = new Members(coordination).all();
    List<Member> current = Members.latest(members);
    DesiredState desired = store.change(stored -> underSettings(stored).withoutRestarted(current));
    if (desired.requested() == 0 && members.isEmpty() && deployment.applicationId().isEmpty()) {
      // A service that nobody uses is no reason to ask YARN every second.
      return List.of();
    }
    Set<String> running = deployment.running();

    List<String> problems = new ArrayList<>(watchdog.check(members, running));
    problems.addAll(Crashes.read(coordination).problems(role, clock.millis()));
    Optional<String> restart = desired.nextRestart().map(Member::place).filter(running::contains);
    if (restart.isPresent()) {
      deployment.restart(restart.get());
    }
    problems.addAll(deployment.reconcile(desired.requested(), members));
    if (scaler.isPresent() && scaler.get().wantsSample()) {
      scaleByLag(scaler.get(), desired, current);
    }
    return problems;
  }

  private DesiredState underSettings(DesiredState desired) {
    return desired.under(
        settings.get(role.instances),
        switch (role) {
          case SAVER -> SaverSettings.mostInstances(settings, Integer.MAX_VALUE);
          case COLLECTOR -> CollectorSettings.MOST_INSTANCES;
          case HARVESTER -> HarvesterSettings.MOST_INSTANCES;
        },
        scaler.isPresent());
  }

  private void scaleByLag(LagScaler scaler, DesiredState desired, List<Member> savers)
      throws IOException {
    boolean healthy =
        savers.size() == desired.requested()
            && new MemberReports(coordination).problemsOf(savers).isEmpty();
    TopicState state = topic.state();
    int change =
        scaler.decide(
            new LagScaler.Sample(
                state,
                new Checkpoints(coordination).all(),
                Assignment.current(coordination),
                healthy));
    int added = desired.added() + change;
    int count = desired.instances() + added;
    if (change != 0
        && added >= 0
        && count <= SaverSettings.mostInstances(settings, state.partitions())) {
      LOG.info("Scaling to {} savers, as saving {}", count, change > 0 ? "is behind" : "keeps up");
      // An admin who has scaled in the meantime knows better.
      store.change(stored -> stored.equals(desired) ? stored.withAdded(added) : stored);
    }
  }
}
