package io.logloom.master.cluster.supervision;

import io.logloom.client.api.Status;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Role;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** All collectors: those that the master keeps running in YARN, and those started by hand. */
public final class CollectorService extends SupervisedService {
  private final CollectorDirectory directory;
  private final boolean hasYarn;

  public CollectorService(Settings settings, Coordination session, boolean hasYarn) {
    super(settings, session.of(Role.COLLECTOR));
    this.directory = new CollectorDirectory(session);
    this.hasYarn = hasYarn;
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
              ? !hasYarn || store.desired().requested() == 0
              : live.stream().anyMatch(collector -> collector.problems().isEmpty());
      return working ? Status.Health.OK : Status.Health.NOTOK;
    } catch (IOException e) {
      return Status.Health.NOTOK;
    }
  }

  @Override
  public Size size() throws IOException {
    return sizeWithin(0, most());
  }

  @Override
  public void scale(long count, boolean wait) throws IOException, InterruptedException {
    if (count < 0 || count > most()) {
      throw new Refusal(
          hasYarn
              ? "The number of collectors must be from 0 to %d, got %d".formatted(most(), count)
              : "Collectors are scaled in YARN; start the sandbox with --yarn");
    }
    scaleTo((int) count, wait);
  }

  @Override
  boolean areWorking(List<Member> joined) throws IOException {
    return inYarn(live()) == joined.size();
  }

  private int most() {
    return hasYarn ? CollectorSettings.MOST_INSTANCES : 0;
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
    if (hasYarn) {
      problems.addAll(store.problems());
      long running = inYarn(live);
      int requested = store.desired().requested();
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
}
