package io.logloom.master.cluster.supervision;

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
 * Scales and restarts a role's members. Any master may: it stores the request, and the leader acts.
 */
final class SupervisedService {
  private static final Duration POLL = Duration.ofMillis(200);

  /** How long a request waits with no member coming or going. */
  private static final Duration STALL_LIMIT = Duration.ofMinutes(3);

  /** Says whether these members, who have joined, are also at work. */
  interface Readiness {
    boolean of(List<Member> members) throws IOException;
  }

  private final Settings settings;
  private final Role role;
  private final SupervisionStore requests;
  private final Members members;
  private final Coordination coordination;
  private final Readiness readiness;

  SupervisedService(Settings settings, Coordination coordination, Readiness readiness) {
    this.settings = settings;
    this.role = coordination.role();
    this.requests = new SupervisionStore(settings, coordination);
    this.members = new Members(coordination);
    this.coordination = coordination;
    this.readiness = readiness;
  }

  ManagedService.Size size(int least, int most) throws IOException {
    return new ManagedService.Size(
        least, most, requests.current().requested(), members.current().size());
  }

  List<ManagedService.Instance> instances() throws IOException {
    return members.current().stream().map(this::describe).toList();
  }

  void scale(int count, boolean wait) throws IOException, InterruptedException {
    requests.change(desired -> desired.scaledTo(count));
    if (wait) {
      await((desired, current) -> current.size() == desired.requested());
    }
  }

  void restart(List<Integer> instances) throws IOException, InterruptedException {
    List<Member> chosen =
        members.current().stream().filter(member -> instances.contains(member.instance())).toList();
    if (chosen.isEmpty()) {
      throw unavailable("There is no running " + role + " to restart");
    }
    requests.change(desired -> desired.restarting(chosen));
    await((desired, current) -> Collections.disjoint(desired.restarts(), chosen));
  }

  private ManagedService.Instance describe(Member member) {
    boolean inYarn = member.container() != null;
    return new ManagedService.Instance(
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
      DesiredState desired = requests.current();
      List<Member> current = members.current();
      if (condition.test(desired, current) && readiness.of(current)) {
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

  private ManagedService.Refusal unavailable(String what) throws IOException {
    List<String> problems = Supervisor.problemsIn(coordination);
    return new ManagedService.Refusal(
        problems.isEmpty()
            ? what + "; see 'logloom status'"
            : what + ": " + String.join("; ", problems),
        true);
  }
}
