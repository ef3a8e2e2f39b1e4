package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Member;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What has been asked of a role's members. Any master writes it to ZooKeeper, and the leader acts
 * on it.
 *
 * @param configured the role's setting for its instances, as a leader last saw it
 * @param instances from that setting or from {@code logloom scale}, whichever changed last
 * @param added for lag, on top of {@code instances}
 * @param restarts the members that are to be restarted, in this order
 */
record DesiredState(int configured, int instances, int added, List<Member> restarts) {
  static DesiredState initially(int configured) {
    return new DesiredState(configured, configured, 0, List.of());
  }

  int requested() {
    return instances + added;
  }

  DesiredState scaledTo(int count) {
    return new DesiredState(configured, count, 0, restarts);
  }

  DesiredState withAdded(int count) {
    return new DesiredState(configured, instances, count, restarts);
  }

  DesiredState restarting(List<Member> members) {
    List<Member> all = Stream.concat(restarts.stream(), members.stream()).distinct().toList();
    return new DesiredState(configured, instances, added, all);
  }

  /** Follows the leader's settings: a count that has changed, and the limits. */
  DesiredState under(int setting, int most, boolean autoscaling) {
    int count = Math.min(most, setting == configured ? instances : setting);
    return new DesiredState(
        setting, count, autoscaling ? Math.min(added, most - count) : 0, restarts);
  }

  /** Drops the restarts that are over: a successor is there, or none is wanted. */
  DesiredState withoutRestarted(List<Member> current) {
    List<Member> left =
        restarts.stream()
            .filter(old -> old.instance() < requested())
            .filter(old -> current.stream().noneMatch(member -> succeeds(member, old)))
            .toList();
    return new DesiredState(configured, instances, added, left);
  }

  /** Members restart one at a time: the first stays first until its successor has joined. */
  Optional<Member> nextRestart() {
    return restarts.stream().findFirst();
  }

  private static boolean succeeds(Member member, Member old) {
    return member.instance() == old.instance() && !member.equals(old);
  }
}
