package io.logloom.master.cluster.supervision;

import com.google.common.collect.Sets;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Role;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Evicts members that are dead, and ends those that hang. */
final class Watchdog {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

  /** Says what is down that members depend on, if anything is. */
  interface Probe {
    Optional<String> outage() throws IOException;
  }

  /** Ends the member in a place. */
  interface Killer {
    void kill(String place) throws IOException, InterruptedException;
  }

  private final Coordination coordination;
  private final Killer killer;
  private final Probe probe;
  private final HeartbeatMonitor heartbeats;

  Watchdog(Coordination coordination, Killer killer, Probe probe, HeartbeatMonitor heartbeats) {
    this.coordination = coordination;
    this.killer = killer;
    this.probe = probe;
    this.heartbeats = heartbeats;
  }

  /**
   * Returns what an admin should know.
   *
   * @param running found out after {@code members}, or a member that has just started would seem
   *     dead
   */
  List<String> check(List<Member> members, Set<String> running)
      throws IOException, InterruptedException {
    Role role = coordination.role();
    Set<String> announced = members.stream().map(Member::place).collect(Collectors.toSet());
    heartbeats.observe(Sets.union(announced, running), reported(members));
    for (Member member : members) {
      // A ResourceManager that has just restarted knows no containers, so its word is not enough.
      if (!running.contains(member.place()) && heartbeats.missedABeat(member.place())) {
        LOG.warn("{} {} in {} has ended", role.title(), member.instance(), member.place());
        new Members(coordination).evict(member);
      }
    }
    List<String> suspects = heartbeats.suspects(running);
    if (suspects.isEmpty()) {
      return List.of();
    }
    Optional<String> outage = probe.outage();
    if (outage.isPresent()) {
      LOG.info("The {}s in {} are silent, but are left alone: {}", role, suspects, outage.get());
      heartbeats.resetTimeouts();
      return List.of();
    }
    Duration timeout = heartbeats.timeout();
    Optional<String> hung = heartbeats.findHung(running);
    if (hung.isPresent()) {
      LOG.warn("Killing the {} in {}, silent for {} s", role, hung.get(), timeout.toSeconds());
      killer.kill(hung.get());
    }
    return suspects.stream()
        .map(
            place ->
                "The %s in %s is silent; it is replaced if that lasts for %d s"
                    .formatted(role, place, timeout.toSeconds()))
        .toList();
  }

  /** Call it after a time in which this master could not watch the members. */
  void resetTimeouts() {
    heartbeats.resetTimeouts();
  }

  private Map<String, Long> reported(List<Member> members) throws IOException {
    Map<String, MemberReports.Report> reports = new MemberReports(coordination).all();
    Map<String, Long> latest = new HashMap<>();
    for (Member member : members) {
      MemberReports.Report report = reports.get(member.id());
      if (report != null) {
        latest.put(member.place(), report.beat());
      }
    }
    return latest;
  }
}
