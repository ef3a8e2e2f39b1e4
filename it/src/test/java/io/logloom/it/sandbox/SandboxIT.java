package io.logloom.it.sandbox;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.OtherUser;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The life of a sandbox: starting, being refused, stopping, and starting again. */
@Tag("slow")
final class SandboxIT {
  private static final String DEMO = "default/shop/checkout";

  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path directory = Product.newDirectory("a sandbox, ");

  @Test
  void oneJvmKeepsItsDataOverCtrlCAndAKill() throws IOException {
    List<JsonNode> seen;
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
    try (RunningSandbox sandbox = RunningSandbox.start(directory, "--demo")) {
      Product.packaged().run("sandbox", "--dir", directory).failedWith(1, "Another sandbox");
      assertThat(sandbox.processes()).hasSize(1);
      seen = demoThenCtrlC(sandbox);
    }
    Product.packaged().run("sandbox", "--dir", directory, "--yarn").failedWith(1, "without --yarn");
    try (RunningSandbox killed = RunningSandbox.start(directory);
        Command follower = killed.logloom().start("logs", DEMO, "--follow", "--format", "json")) {
      assertThat(killed.logs(DEMO)).containsAll(seen);
      List<JsonNode> stored = killed.logs(DEMO);
      eventually().until(() -> Outcome.parseLines(follower.outSoFar()).equals(stored));
      killed.command().process().destroyForcibly();
      killed.command().await();
      try (RunningSandbox sandbox = restart(killed)) {
        assertThat(sandbox.logs(DEMO)).isEqualTo(stored);
        assertClosedPipeEndsQuietly(sandbox);
        assertFollowerGoesOn(follower, sandbox);
      }
    }
  }

  /** On the same port. */
  private RunningSandbox restart(RunningSandbox earlier) {
    int port = URI.create(earlier.url()).getPort();
    return RunningSandbox.ready(
        directory, Product.packaged().start("sandbox", "--dir", directory, "--port", port));
  }

  private static void assertFollowerGoesOn(Command follower, RunningSandbox sandbox)
      throws IOException {
    Path log =
        Files.writeString(
            Product.newDirectory("late-").resolve("late.log"),
            "2020-01-01 00:00:00,000 INFO a: Late\n");
    sandbox.logloom().succeed("import", log, "--app", "shop", "--program", "checkout");

    eventually().until(() -> follower.outSoFar().contains("\"Late\""));
    assertThat(Outcome.parseLines(follower.outSoFar()))
        .containsExactlyInAnyOrderElementsOf(sandbox.logs(DEMO));
    assertThat(follower.errSoFar()).contains("following goes on").hasLineCount(1);
  }

  @Test
  @Tag("long")
  void theMiniClusterKeepsItsDataOverCtrlC() throws IOException {
    List<JsonNode> seen;
    try (RunningSandbox sandbox = RunningSandbox.start(directory, "--yarn", "--demo")) {
      seen = demoThenCtrlC(sandbox);
      assertThat(seen.stream().map(event -> event.path("container")).distinct()).hasSize(3);
      // Nor is there a container that YARN launched while the others were being ended.
      String clusterId = seen.get(0).path("container").asText().split("_", -1)[1];
      assertThat(ProcessHandle.allProcesses().map(each -> each.info().commandLine().orElse("")))
          .noneMatch(command -> command.contains("application_" + clusterId));
    }
    try (RunningSandbox sandbox = RunningSandbox.start(directory, "--yarn")) {
      assertThat(sandbox.logs(DEMO)).containsAll(seen);
      sandbox.logloom().succeed("verify");
    }
  }

  /** Returns events of all the demo's instances, which are in files by then. */
  private static List<JsonNode> demoThenCtrlC(RunningSandbox sandbox) throws IOException {
    List<JsonNode> seen =
        eventually()
            .until(
                () -> sandbox.logs(DEMO),
                events ->
                    events.stream().map(each -> each.path("instance")).distinct().count() == 3);
    sandbox.logloom().succeed("flush");
    List<ProcessHandle> processes = sandbox.processes();
    Sockets.assertOnlyOnLoopback(processes);
    assertOnlyTheOwnerGetsIn(sandbox);

    Outcome outcome = sandbox.interrupt();

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("logloom logs " + DEMO).doesNotContain("WARN", "INFO");
    // An ended process that nobody has reaped has no command.
    assertThat(processes).noneMatch(process -> process.info().command().isPresent());
    return seen;
  }

  private static void assertOnlyTheOwnerGetsIn(RunningSandbox sandbox) throws IOException {
    assertThat(Files.getPosixFilePermissions(sandbox.directory())).isEqualTo(PRIVATE);
    assertThat(sandbox.command().outSoFar()).containsPattern("Still open to .*sending to syslog");
    List<Integer> ports = new ArrayList<>(Sockets.tcpPorts(sandbox.processes()));
    assertThat(ports.remove(Integer.valueOf(sandbox.port("syslog")))).isTrue();
    OtherUser.assertRefusedAt(ports);
  }

  private static void assertClosedPipeEndsQuietly(RunningSandbox sandbox) {
    // The reader has gone before the command writes its first line.
    String script = "set -o pipefail; \"$0\" logs " + DEMO + " --follow | true";
    try (Command pipe =
        sandbox
            .logloom()
            .startThrough(Path.of("bash"), "-c", script, Product.HOME.resolve("bin/logloom"))) {
      assertThat(pipe.await().succeeded().err()).isEmpty();
    }
  }

  @Test
  void aTakenPortAndBadSettingsAreRefusedBeforeAnythingStarts() throws IOException {
    List<Object> sandbox = List.of("sandbox", "--dir", directory);
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Product.packaged().run(sandbox, "--port", taken.getLocalPort()).failedWith(1, "in use");
    }
    Outcome outcome = Product.packaged().run(sandbox, "--set", "router.bind.address=0.0.0.0");

    outcome.failedWith(2, "not valid");
    assertThat(outcome.err()).contains("router.bind.address");
    assertThat(directory.resolve("kafka")).doesNotExist();
  }

  @Test
  void aDirectoryWithOtherPeoplesFilesIsLeftAlone() throws IOException {
    Path results = Files.createDirectories(directory.resolve("runs/results"));

    Product.packaged().run("sandbox", "--dir", directory).failedWith(1, "overwrite its runs");

    assertThat(results).exists();
  }

  /** The small disk exists only in a mount namespace, which needs no root. */
  @Test
  void aFullDiskIsNamedWhileRunningAndAtTheNextStart() throws IOException {
    String script =
        """
        mount -t tmpfs -o size=64m tmpfs "$1" || exit 99
        "$0" sandbox --dir "$1/box" --port 0 --demo |
          while read -r line; do
            case $line in *"is ready"*) cat /dev/zero >"$1/filler" 2>/dev/null ;; esac
          done
        exec "$0" sandbox --dir "$1/box" --port 0
        """;
    Outcome outcome;
    try (Command command =
        Product.packaged()
            .startThrough(
                Path.of("env"),
                List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script),
                Product.HOME.resolve("bin/logloom"),
                directory)) {
      outcome = command.await();
    }
    assumeFalse(outcome.status() == 99 || outcome.err().contains("unshare"), outcome.err());

    assertThat(outcome.status()).isOne();
    // The demo's appenders rightly say so if Kafka refuses a record before the disk is checked.
    assertThat(
            outcome
                .err()
                .lines()
                .filter(line -> !line.startsWith("Logloom: will keep trying: Cannot send")))
        .hasSize(2)
        .allMatch(line -> line.contains("box is full"));
  }

  @Test
  void theScriptWorksThroughARelativeLink() throws IOException {
    Path link = directory.resolve("ll");
    Files.createSymbolicLink(
        link, directory.relativize(Product.HOME.resolve("bin/logloom").toRealPath()));

    try (Command help = Product.packaged().startThrough(link, "--help")) {
      assertThat(help.await().succeeded().out()).contains("status", "run", "master", "sandbox");
    }
  }
}
