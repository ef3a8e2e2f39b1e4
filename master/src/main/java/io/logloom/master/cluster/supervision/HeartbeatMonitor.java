package io.logloom.master.cluster.supervision;

import io.logloom.coordination.Crashes;
import io.logloom.coordination.MemberReports;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Finds hung members by how long their heartbeat has stood still. Each member that is declared hung
 * doubles the timeout for the next, so slow work can finish, and one mistake does not kill them
 * all.
 */
final class HeartbeatMonitor {
  /** A member that has not beaten yet may be starting, or waiting after a crash. */
  static final Duration START_ALLOWANCE = Crashes.LONGEST_DELAY.plusMinutes(1);

  /** After this long without a hung member, the timeout is the configured one again. */
  static final Duration CALM = Duration.ofHours(1);

  private static final Duration MISSED_BEAT = MemberReports.INTERVAL.multipliedBy(3).dividedBy(2);
  private static final Duration SUSPICIOUS = MemberReports.INTERVAL.multipliedBy(4);
  private static final int MOST_DOUBLINGS = 4;
  private static final long NO_BEAT = -1;

  private record Heard(long beat, long nanos) {}

  private final SortedMap<String, Heard> heard = new TreeMap<>();
  private final Duration baseTimeout;
  private final LongSupplier nanoTime;
  private int doublings;
  private long lastHungNanos;

  HeartbeatMonitor(Duration baseTimeout, LongSupplier nanoTime) {
    this.baseTimeout = baseTimeout;
    this.nanoTime = nanoTime;
  }

  /** Takes the places that there are, and the beats of those that have a report. */
  void observe(Set<String> places, Map<String, Long> reported) {
    long now = nanoTime.getAsLong();
    heard.keySet().retainAll(places);
    for (String place : places) {
      Heard last = heard.computeIfAbsent(place, unknown -> new Heard(NO_BEAT, now));
      // A report that has gone with its session is no sign of life.
      long beat = reported.getOrDefault(place, last.beat());
      if (beat != last.beat()) {
        heard.put(place, new Heard(beat, now));
      }
    }
    if (now - lastHungNanos > CALM.toNanos()) {
      doublings = 0;
    }
  }

  /** Starts every timeout anew, because an outage explains the silence so far. */
  void resetTimeouts() {
    long now = nanoTime.getAsLong();
    heard.replaceAll((place, last) -> new Heard(last.beat(), now));
  }

  boolean missedABeat(String place) {
    Heard last = heard.get(place);
    return last != null && silence(last).compareTo(MISSED_BEAT) > 0;
  }

  /** Those that are silent for longer than a busy member usually is. */
  List<String> suspects(Set<String> running) {
    return silentFor(SUSPICIOUS, running);
  }

  /** Declares at most one of the running members hung, which doubles the timeout. */
  Optional<String> findHung(Set<String> running) {
    Optional<String> hung = silentFor(timeout(), running).stream().findFirst();
    if (hung.isPresent()) {
      doublings = Math.min(doublings + 1, MOST_DOUBLINGS);
      lastHungNanos = nanoTime.getAsLong();
      resetTimeouts();
    }
    return hung;
  }

  Duration timeout() {
    return baseTimeout.multipliedBy(1L << doublings);
  }

  private List<String> silentFor(Duration limit, Set<String> running) {
    return heard.entrySet().stream()
        .filter(entry -> running.contains(entry.getKey()) && exceeds(entry.getValue(), limit))
        .map(Map.Entry::getKey)
        .toList();
  }

  private boolean exceeds(Heard last, Duration limit) {
    return silence(last).compareTo(last.beat() == NO_BEAT ? limit.plus(START_ALLOWANCE) : limit)
        > 0;
  }

  private Duration silence(Heard last) {
    return Duration.ofNanos(nanoTime.getAsLong() - last.nanos());
  }
}
