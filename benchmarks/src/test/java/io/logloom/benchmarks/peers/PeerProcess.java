package io.logloom.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/**
 * A peer's process, pinned to one core. Peers hand each event from thread to thread, which costs
 * them much less when no other core has to be woken.
 */
final class PeerProcess implements AutoCloseable {
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private final Command command;

  private PeerProcess(Command command) {
    this.command = command;
  }

  /** Whether peers can be pinned here, without which none is measured. */
  static boolean canPin() {
    return Timing.isInstalled("taskset");
  }

  static PeerProcess start(Object... words) throws IOException {
    return new PeerProcess(
        Product.packaged()
            .startThrough(Path.of("taskset"), "-c", firstCore(), Arrays.asList(words)));
  }

  static PeerProcess java(String classPath, Object... arguments) throws IOException {
    List<Object> words =
        Lists.newArrayList(
            JAVA,
            "-Xms1g",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-cp",
            classPath);
    words.addAll(Arrays.asList(arguments));
    return start(words.toArray());
  }

  private ProcessHandle handle() {
    return command.process();
  }

  /** Fails at once, with what the peer said, if it ends first. */
  void await(String what, Callable<Boolean> condition) {
    Product.eventually()
        .alias(what)
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> {
              assertAlive();
              return condition.call();
            });
  }

  boolean hasPrinted(long number) {
    return command.outSoFar().lines().anyMatch(Long.toString(number)::equals);
  }

  /** Until its next turn, so that it takes nothing from the others. */
  void pause() {
    Product.signal("STOP", handle().pid());
  }

  /** Lets it run for as long as the work takes, and returns the CPU time that it spent. */
  Duration turn(Timing.Work work) throws Exception {
    assertAlive();
    return Timing.cpu(
        List.of(handle()),
        () -> {
          Product.signal("CONT", handle().pid());
          work.run();
          pause();
        });
  }

  /** Kills it, since a paused process heeds no other signal. */
  @Override
  public void close() {
    handle().destroyForcibly();
    command.close();
  }

  private void assertAlive() {
    assertThat(handle().isAlive()).as(() -> command.await().toString()).isTrue();
  }

  private static String firstCore() throws IOException {
    return Pattern.compile("Cpus_allowed_list:\\s+(\\d+)")
        .matcher(Files.readString(Path.of("/proc/self/status")))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
