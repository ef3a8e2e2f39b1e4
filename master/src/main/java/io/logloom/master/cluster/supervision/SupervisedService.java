package io.logloom.master.cluster.supervision;

import io.logloom.client.api.ClusterApi.Container;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * A service whose members a {@link Supervisor} keeps running. Any master may scale or restart them:
 * it stores the request, and the leader acts.
 */
abstract class SupervisedService implements ManagedService {
  private static final Duration POLL = Duration.ofMillis(200);

  /** How long a request waits with no member coming or going. */
  private static final Duration STALL_LIMIT = Duration.ofMinutes(3);

  final Settings settings;
  final Coordination coordination;
  final SupervisionStore store;
  private final Role role;
  private final Members members;

  /** For the role of {@code coordination}. */
  SupervisedService(Settings settings, Coordination coordination) {
    this.settings = settings;
    this.coordination = coordination;
    this.store = new SupervisionStore(settings, coordination);
    this.role = coordination.role();
    this.members = new Members(coordination);
  }

  /** Whether these members, who have joined, are also at work. */
  abstract boolean areWorking(List<Member> joined) throws IOException;

  @Override
  public String name() {
    return role.service;
  }

  Size sizeWithin(int least, int most) throws IOException {
    return new Size(least, most, store.desired().requested(), members.current().size());
  }

  @Override
  public List<Container> instances() throws IOException {
    return members.current().stream().map(this::describe).toList();
  }

  void scaleTo(int count, boolean wait) throws IOException, InterruptedException {
    store.change(desired -> desired.scaledTo(count));
    if (wait) {
      await((desired, current) -> current.size() == desired.requested());
    }
  }

  @Override
  public void restart(List<Integer> instances) throws IOException, InterruptedException {
    List<Member> chosen =
        members.current().stream().filter(member -> instances.contains(member.instance())).toList();
    if (chosen.isEmpty()) {
      throw unavailable("There is no running " + role + " to restart");
    }
    store.change(desired -> desired.restarting(chosen));
    await((desired, current) -> Collections.disjoint(desired.restarts(), chosen));
  }

  private Container describe(Member member) {
    boolean inYarn = member.container() != null;
    return new Container(
        CONTAINER_TYPE,
        name(),
        member.instance(),
        member.container(),
        member.host(),
        inYarn ? settings.get(role.memoryMb) : null,
        inYarn ? settings.get(role.cores) : null);
  }

  /** Returns once the condition holds and those members are at work. */
  private void await(BiPredicate<DesiredState, List<Member>> condition)
      throws IOException, InterruptedException {
    List<Integer> before = List.of();
    Deadline stall = Deadline.after(STALL_LIMIT);
    while (true) {
      DesiredState desired = store.desired();
      List<Member> current = members.current();
      if (condition.test(desired, current) && areWorking(current)) {
        return;
      }
      List<Integer> progress = List.of(current.size(), desired.restarts().size());
      if (!progress.equals(before)) {
        before = progress;
        stall = Deadline.after(STALL_LIMIT);
      } else if (stall.hasPassed()) {
        throw unavailable(
            "The request stands, but nothing has moved for %d minutes (%d %ss running, %d requested)"
                .formatted(STALL_LIMIT.toMinutes(), current.size(), role, desired.requested()));
      }
      Thread.sleep(POLL.toMillis());
    }
  }

  private Refusal unavailable(String what) throws IOException {
    List<String> problems = store.problems();
    return new Refusal(
        problems.isEmpty()
            ? what + "; see 'logloom status'"
            : what + ": " + String.join("; ", problems),
        true);
  }
}
