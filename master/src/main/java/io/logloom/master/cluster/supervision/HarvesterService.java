package io.logloom.master.cluster.supervision;

import io.logloom.client.api.Status;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Role;
import io.logloom.core.settings.HarvesterSettings;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The harvesters, as the monitor API shows and changes them. */
public final class HarvesterService extends SupervisedService {
  /** Why there can be none. */
  public static final String NO_AGGREGATION =
      "yarn.log-aggregation-enable is not true in the master's yarn-site.xml";

  private final boolean aggregates;

  /** Harvesters run only where YARN {@code aggregates} logs. */
  public HarvesterService(Settings settings, Coordination session, boolean aggregates) {
    super(settings, session.of(Role.HARVESTER));
    this.aggregates = aggregates;
  }

  @Override
  public String description() {
    return "Reads the logs that YARN has aggregated, and sends them to Kafka.";
  }

  /** Having none is fine, unless some were asked for. */
  @Override
  public Status.Health health() {
    try {
      List<Member> running = running();
      boolean working =
          requested() == 0
              || (!running.isEmpty()
                  && new MemberReports(coordination).problemsOf(running).isEmpty());
      return working ? Status.Health.OK : Status.Health.NOTOK;
    } catch (IOException e) {
      return Status.Health.NOTOK;
    }
  }

  @Override
  public Size size() throws IOException {
    return new Size(0, most(), requested(), running().size());
  }

  @Override
  public void scale(long count, boolean wait) throws IOException, InterruptedException {
    if (count < 0 || count > most()) {
      throw new Refusal(
          aggregates
              ? "The number of harvesters must be from 0 to %d, got %d".formatted(most(), count)
              : "There is nothing to harvest: " + NO_AGGREGATION);
    }
    // Otherwise this would still hold when aggregation is turned on.
    if (aggregates) {
      scaleTo((int) count, wait);
    }
  }

  @Override
  boolean areWorking(List<Member> joined) {
    return true;
  }

  private int most() {
    return aggregates ? HarvesterSettings.MOST_INSTANCES : 0;
  }

  public boolean aggregates() {
    return aggregates;
  }

  public int requested() throws IOException {
    return aggregates ? store.desired().requested() : 0;
  }

  public List<Member> running() throws IOException {
    return new Members(coordination).current();
  }

  /** What keeps the requested harvesters from running, or from working. */
  public List<String> problems() throws IOException {
    int requested = requested();
    if (requested == 0) {
      return List.of();
    }
    List<Member> running = running();
    List<String> problems = new ArrayList<>(store.problems());
    if (running.size() < requested) {
      problems.add("%d of %d harvesters are running".formatted(running.size(), requested));
    }
    problems.addAll(new MemberReports(coordination).problemsOf(running));
    return problems;
  }
}
