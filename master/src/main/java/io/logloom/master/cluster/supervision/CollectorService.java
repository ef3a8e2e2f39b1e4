package io.logloom.master.cluster.supervision;

import io.logloom.client.api.Status;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Role;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Platform;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** All collectors: those that the master keeps running in YARN, and those started by hand. */
public final class CollectorService implements ManagedService, Closeable {

  private final CollectorDirectory directory;
  private final SupervisedService scaler;
  private final Optional<Supervisor> supervisor;

  public CollectorService(Settings settings, Platform platform, Coordination session, Topic topic) {
    Coordination coordination = session.of(Role.COLLECTOR);
    directory = new CollectorDirectory(session);
    scaler =
        new SupervisedService(settings, coordination, members -> inYarn(live()) == members.size());
    supervisor =
        platform
            .collectors()
            .map(
                deployment ->
                    new Supervisor(settings, platform.hadoop(), coordination, topic, deployment));
  }

  public void start(BooleanSupplier leading) {
    supervisor.ifPresent(loop -> loop.start(leading));
  }

  @Override
  public String name() {
    return Role.COLLECTOR.service;
  }

  @Override
  public String description() {
    return "Takes events over HTTP and syslog. Its instances are the collectors in YARN.";
  }

  /** Having none is fine, unless some were asked for. */
  @Override
  public Status.Health health() {
    try {
      List<CollectorDirectory.Entry> live = live();
      boolean working =
          live.isEmpty()
              ? supervisor.isEmpty() || supervisor.get().requested() == 0
              : live.stream().anyMatch(collector -> collector.problems().isEmpty());
      return working ? Status.Health.OK : Status.Health.NOTOK;
    } catch (IOException e) {
      return Status.Health.NOTOK;
    }
  }

  @Override
  public Size size() throws IOException {
    return scaler.size(0, most());
  }

  @Override
  public List<Instance> instances() throws IOException {
    return scaler.instances();
  }

  @Override
  public void scale(long count, boolean wait) throws IOException, InterruptedException {
    if (count < 0 || count > most()) {
      throw new Refusal(
          supervisor.isEmpty()
              ? "Collectors are scaled in YARN; start the sandbox with --yarn"
              : "The number of collectors must be from 0 to %d, got %d".formatted(most(), count));
    }
    scaler.scale((int) count, wait);
  }

  @Override
  public void restart(List<Integer> instances) throws IOException, InterruptedException {
    scaler.restart(instances);
  }

  private int most() {
    return supervisor.isPresent() ? CollectorSettings.MOST_INSTANCES : 0;
  }

  private static long inYarn(List<CollectorDirectory.Entry> live) {
    return live.stream().filter(collector -> collector.container() != null).count();
  }

  List<CollectorDirectory.Entry> live() throws IOException {
    return directory.live();
  }

  /** What is amiss with their application, if they have one. */
  List<String> problemsInYarn(List<CollectorDirectory.Entry> live) throws IOException {
    List<String> problems = new ArrayList<>();
    if (supervisor.isPresent()) {
      problems.addAll(supervisor.get().problems());
      long running = inYarn(live);
      int requested = supervisor.get().requested();
      if (running < requested) {
        problems.add("%d of %d collectors are running in YARN".formatted(running, requested));
      }
    }
    return problems;
  }

  /** What an admin should know. */
  List<String> problems(List<CollectorDirectory.Entry> live) throws IOException {
    List<String> problems = problemsInYarn(live);
    for (CollectorDirectory.Entry collector : live) {
      collector
          .problems()
          .forEach(text -> problems.add("Collector " + collector.url() + ": " + text));
    }
    return problems;
  }

  @Override
  public void close() {
    supervisor.ifPresent(Supervisor::close);
  }
}
