package io.logloom.sandbox;

import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Ends the processes that a sandbox has started. */
final class Processes {
  static final Duration GRACE = Duration.ofSeconds(3);
  private static final Duration POLL = Duration.ofMillis(50);

  private Processes() {}

  /** Ends this JVM's descendants twice, to catch any that was just starting. */
  static void endDescendants() {
    end(ProcessHandle.current().descendants(), GRACE);
    end(ProcessHandle.current().descendants(), GRACE);
  }

  /** Asks them to end, and kills those that have not in time. */
  static void end(Stream<ProcessHandle> processes, Duration grace) {
    List<ProcessHandle> all = processes.toList();
    all.forEach(ProcessHandle::destroy);
    awaitEnd(all, grace);
    all.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(all, GRACE);
  }

  private static void awaitEnd(List<ProcessHandle> processes, Duration patience) {
    Deadline deadline = Deadline.after(patience);
    // One that has ended, but that nobody has reaped yet, is alive without a command.
    while (processes.stream().anyMatch(each -> each.info().command().isPresent())
        && !deadline.hasPassed()) {
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
  }
}
