package io.logloom.fileinput.follow;

import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.api.FilesApi.AgentPath;
import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.send.RecordSender;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The agent's main loop. After a failure it reports the problem, pauses, and tries again. */
public final class Agent {
  private static final Duration PAUSE = Duration.ofMillis(250);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);

  /** The pause grows with the time that a scan takes, so that many files cost little CPU. */
  private static final int PAUSE_PER_SCAN_TIME = 20;

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  /** Receives the agent's own log messages. */
  public interface Listener {
    void info(String message);

    void warn(String message);
  }

  private final LogFollower follower;
  private final MasterPoller master;
  private final List<WatchedPath> ownWatches;
  private final List<Path> allowed;
  private final InstantSource clock;
  private final Listener listener;
  private final Map<AgentPath, WatchedPath> mastersWatches = new HashMap<>();
  private Set<String> lastProblems = Set.of();
  private @Nullable RecordSender sender;

  /**
   * @param allowed the directories in which paths from the master's list may be followed
   */
  public Agent(
      LogFollower follower,
      MasterPoller master,
      List<WatchedPath> ownWatches,
      List<Path> allowed,
      InstantSource clock,
      Listener listener) {
    this.follower = follower;
    this.master = master;
    this.ownWatches = ownWatches;
    this.allowed = allowed;
    this.clock = clock;
    this.listener = listener;
  }

  public void run() throws InterruptedException {
    while (true) {
      Set<String> problems = new LinkedHashSet<>();
      Duration pause = PAUSE_AFTER_FAILURE;
      try {
        pause = round(problems);
      } catch (IOException e) {
        problems.add("Cannot save positions: " + FileIo.reason(e));
        disconnect();
      } catch (LogloomException e) {
        problems.add(String.valueOf(e.getMessage()));
        disconnect();
      }
      master.report(
          new MasterPoller.Report(follower.logs(), follower.unsentBytes(), List.copyOf(problems)));
      master.problem().ifPresent(problems::add);
      announce(problems);
      Thread.sleep(pause.toMillis());
    }
  }

  private Duration round(Set<String> problems) throws IOException {
    long start = System.nanoTime();
    follower.scan(watches(problems), clock.instant(), problems::add);
    Duration share = Duration.ofNanos(System.nanoTime() - start).multipliedBy(PAUSE_PER_SCAN_TIME);
    Optional<JsonObject> publisher = master.publisher();
    if (sender == null && publisher.isPresent()) {
      sender = RecordSender.connect(publisher.get()).under(master.quota());
    }
    if (sender != null && follower.send(sender, clock.instant(), problems::add)) {
      return Duration.ZERO;
    }
    return share.compareTo(PAUSE) < 0 ? PAUSE : Collections.min(List.of(share, LONGEST_PAUSE));
  }

  /** The longest path first, so that a file's own options win over its directory's. */
  private List<WatchedPath> watches(Set<String> problems) {
    List<AgentPath> paths = master.paths();
    mastersWatches.keySet().retainAll(Set.copyOf(paths));
    List<WatchedPath> all = new ArrayList<>(ownWatches);
    for (AgentPath path : paths) {
      try {
        all.add(mastersWatches.computeIfAbsent(path, this::watchOf));
      } catch (LogloomException | InvalidPathException e) {
        problems.add("Cannot follow " + path.path() + ": " + e.getMessage());
      }
    }
    all.sort(Comparator.comparing(watch -> -watch.path().getNameCount()));
    return all;
  }

  private WatchedPath watchOf(AgentPath path) {
    Map<String, String> options = new HashMap<>();
    for (String option : path.options()) {
      String[] nameAndValue = option.split("=", 2);
      options.put(nameAndValue[0], nameAndValue[1]);
    }
    return new WatchedPath(path.path(), options, allowed, listener::warn);
  }

  private void disconnect() {
    if (sender != null) {
      sender.close();
      sender = null;
    }
  }

  /** Logs each problem once when it begins, and once when it ends. */
  private void announce(Set<String> problems) {
    problems.stream().filter(text -> !lastProblems.contains(text)).forEach(listener::warn);
    lastProblems.stream()
        .filter(text -> !problems.contains(text))
        .forEach(text -> listener.info("No longer so: " + text));
    lastProblems = problems;
  }
}
