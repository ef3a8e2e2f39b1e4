package io.logloom.sandbox;

import static java.util.stream.Collectors.joining;

import io.logloom.master.cluster.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Controls the {@code owner-check} Java agent, which {@code bin/logloom} adds to this JVM, and
 * which keeps the machine's other users out of every TCP port.
 */
final class OwnerCheckControl {
  private static final String OPEN_PORTS = "logloom.open.ports";

  private OwnerCheckControl() {}

  static void admitTo(Stream<Integer> ports) {
    Stream<String> earlier = Stream.ofNullable(System.getProperty(OPEN_PORTS));
    System.setProperty(
        OPEN_PORTS, Stream.concat(earlier, ports.map(String::valueOf)).collect(joining(",")));
  }

  /** Writes an argument file, with which another JVM keeps them out too. */
  static Path writeJvmOptions(Installation installation, Path file) throws IOException {
    String jar = installation.home().resolve("lib/sandbox/owner-check.jar").toString();
    return Files.writeString(
        file, "\"-javaagent:%s\"\n".formatted(jar.replaceAll("[\\\\\"]", "\\\\$0")));
  }
}
