package io.logloom.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The packaged {@code bin/logloom}, run as a user would, with some environment variables. */
public record Product(Map<String, String> environment) {
  public static final Path SOURCE = Path.of(System.getProperty("logloom.source.root"));
  public static final Path HOME = SOURCE.resolve("assembly/target/logloom");

  /** Of all commands, which keep their class archive there. */
  static final Path CACHE = newDirectory("cache-");

  /** Only a test that fails waits this long, so it is generous enough for a crowded machine. */
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  public static Product packaged() {
    return new Product(Map.of());
  }

  public static ConditionFactory eventually() {
    return Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500));
  }

  /** A new directory under {@code it/target}, kept for looking into a failure. */
  public static Path newDirectory(String prefix) {
    try {
      return Files.createTempDirectory(
              Files.createDirectories(SOURCE.resolve("it/target/work")), prefix)
          .toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends a signal, by its name, to a process that a test has started. It may have ended. */
  public static void signal(String name, long pid) {
    try (Command kill = packaged().startThrough(Path.of("sh"), "-c", "kill -" + name + " " + pid)) {
      kill.await();
    }
  }

  /** The most memory that a process has had resident, in MiB; nothing where there is no /proc. */
  public static OptionalLong peakMemory(long pid) throws IOException {
    Path status = Path.of("/proc/" + pid + "/status");
    return Files.notExists(status)
        ? OptionalLong.empty()
        : Pattern.compile("VmHWM:\\s+(\\d+) kB")
            .matcher(Files.readString(status))
            .results()
            .mapToLong(peak -> Long.parseLong(peak.group(1)) >> 10)
            .findFirst();
  }

  /** Waits until the commands that have ended have archived their classes, or given that up. */
  public void awaitClassArchive() {
    Path cache = Path.of(environment.getOrDefault("XDG_CACHE_HOME", CACHE.toString()));
    eventually()
        .pollDelay(Duration.ZERO)
        .ignoreException(UncheckedIOException.class)
        .until(
            () -> {
              try (Stream<Path> files = Files.walk(cache)) {
                return files.noneMatch(file -> file.toString().endsWith(".new"));
              }
            });
  }

  public Product with(String variable, Object value) {
    Map<String, String> wider = new HashMap<>(environment);
    wider.put(variable, value.toString());
    return new Product(wider);
  }

  /** Runs a command to its end, whatever its exit status. */
  public Outcome run(Object... arguments) {
    try (Command command = start(arguments)) {
      return command.await();
    }
  }

  /** Runs a command that has to succeed. */
  public Outcome succeed(Object... arguments) {
    return run(arguments).succeeded();
  }

  /** Runs one of the system's programs, which has to succeed. */
  public Outcome tool(Object program, Object... arguments) {
    try (Command command = startThrough(Path.of(program.toString()), arguments)) {
      return command.await().succeeded();
    }
  }

  public Command start(Object... arguments) {
    return startThrough(HOME.resolve("bin/logloom"), arguments);
  }

  /** Starts another executable, such as a link to the script or a shell. */
  public Command startThrough(Path executable, Object... arguments) {
    return new Command(words(List.of(executable, List.of(arguments))).toList(), environment);
  }

  private static Stream<String> words(Object argument) {
    return argument instanceof List<?> several
        ? several.stream().flatMap(Product::words)
        : Stream.of(argument.toString());
  }
}
