package io.logloom.coordination;

import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A role's recent crashes, oldest first. Twill replaces a container at once, so the new member
 * reads these and does the back-off itself.
 */
public record Crashes(List<Exit> exits) {
  static final Crashes NONE = new Crashes(List.of());

  public static final Duration LONGEST_DELAY = Duration.ofMinutes(1);

  private static final String PATH = "/crashes";
  private static final RetryPolicy RESTART =
      RetryPolicy.doubling(Duration.ofSeconds(5), LONGEST_DELAY);
  private static final Duration REMEMBERED = Duration.ofMinutes(10);
  private static final int MOST_REMEMBERED = 200;

  /** Stopped, signalled, released or preempted: not a crash, so the successor need not wait. */
  private static final Set<Integer> BLAMELESS = Set.of(0, 137, 143, -100, -102, -105, -106, -107);

  private static final Map<Integer, String> CAUSES =
      Map.of(
          3, "its heap ran out; raise %s",
          -103, "YARN found it over its virtual memory",
          -104, "YARN found it over its memory; raise %s");

  /**
   * How a container ended.
   *
   * @param status its exit status, or one of YARN's negative ones
   * @param at epoch milliseconds
   */
  public record Exit(int instance, String container, int status, long at) {}

  public static Crashes read(Coordination coordination) throws IOException {
    return coordination.read(PATH, Crashes.class).orElse(NONE);
  }

  /** Remembers the exit if it is a crash. */
  public static void record(Coordination coordination, Exit exit) throws IOException {
    new Znode<>(coordination, PATH, NONE).update(crashes -> crashes.after(exit));
  }

  Crashes after(Exit exit) {
    if (BLAMELESS.contains(exit.status())) {
      return this;
    }
    List<Exit> all = Stream.concat(recent(exit.at()), Stream.of(exit)).toList();
    return new Crashes(all.subList(Math.max(0, all.size() - MOST_REMEMBERED), all.size()));
  }

  /** How long this instance waits before it starts: not at all after a single crash. */
  public Duration delay(int instance, long now) {
    return RESTART.pauseAfter(of(instance, now).size() - 1);
  }

  /** A line for each instance that has crashed lately. */
  public List<String> problems(Role role, long now) {
    return recent(now)
        .map(Exit::instance)
        .distinct()
        .sorted()
        .map(instance -> describe(role, of(instance, now)))
        .toList();
  }

  private static String describe(Role role, List<Exit> crashes) {
    Exit last = crashes.get(crashes.size() - 1);
    return "%s %d crashed %s in the last %d minutes; %s ended with status %d: %s"
        .formatted(
            role.title(),
            last.instance(),
            crashes.size() == 1 ? "once" : crashes.size() + " times",
            REMEMBERED.toMinutes(),
            last.container(),
            last.status(),
            CAUSES.getOrDefault(last.status(), "see its logs").replace("%s", role.memoryMb.key()));
  }

  private List<Exit> of(int instance, long now) {
    return recent(now).filter(exit -> exit.instance() == instance).toList();
  }

  private Stream<Exit> recent(long now) {
    return exits.stream().filter(exit -> now - exit.at() < REMEMBERED.toMillis());
  }
}
