package io.logloom.benchmarks;

import com.google.common.collect.Iterables;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Clocks for a piece of work. */
public final class Timing {
  private static final String TIMED = "TIMEFORMAT=$'\\n%3R %3U %3S'; time \"$@\"";

  /** Something to measure. */
  public interface Work {
    void run() throws Exception;
  }

  /** A command that has ended well, and what it took, with all the processes that it started. */
  public record Finished(String out, Duration wall, Duration cpu) {}

  private Timing() {}

  /** The CPU time that running processes spend during some work, in all their threads. */
  public static Duration cpu(List<ProcessHandle> processes, Work work) throws Exception {
    Duration before = cpuSoFar(processes);
    work.run();
    return cpuSoFar(processes).minus(before);
  }

  /** Returns once the processes use less than a fifth of a core, as when they have warmed up. */
  public static void awaitIdle(List<ProcessHandle> processes) {
    Product.eventually().until(() -> cpu(processes, () -> Thread.sleep(500)).toMillis() < 100);
  }

  public static Duration wall(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /**
   * Runs a command to its end. The shell reports its times, which the JVM cannot once it is gone.
   */
  public static Finished command(Product environment, Object... words) {
    try (Command shell =
        environment.startThrough(Path.of("bash"), "-c", TIMED, "bash", Arrays.asList(words))) {
      Outcome outcome = shell.await().succeeded();
      environment.awaitClassArchive();
      String last = Iterables.getLast(outcome.err().lines().toList());
      List<Duration> times =
          Stream.of(last.split(" ")).map(seconds -> Duration.parse("PT" + seconds + "S")).toList();
      return new Finished(outcome.out(), times.get(0), times.get(1).plus(times.get(2)));
    }
  }

  /** Whether a peer's program is on the path. */
  public static boolean isInstalled(String program) {
    try (Command shell =
        Product.packaged().startThrough(Path.of("bash"), "-c", "command -v \"$0\"", program)) {
      return !shell.await().out().isEmpty();
    }
  }

  private static Duration cpuSoFar(List<ProcessHandle> processes) {
    return processes.stream()
        .map(process -> process.info().totalCpuDuration().orElseThrow())
        .reduce(Duration.ZERO, Duration::plus);
  }
}
