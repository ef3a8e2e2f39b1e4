package io.logloom.it.files;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.ServiceUnit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** {@code logloom agent}, with a real master, broker and saver. */
@Tag("slow")
class AgentIT {
  private static final int MANY_FILES = 100;
  private static final int AGENT_USER = 61_001;
  private static final int YARN_USER = 61_002;
  private static final int JOB_USER = 61_003;

  private static RunningSandbox sandbox;
  private static Product logloom;

  private final Path logs = Product.newDirectory("logs-");
  private final Path state = Product.newDirectory("agent-");

  @BeforeAll
  static void startSandbox() {
    sandbox = RunningSandbox.start(Product.newDirectory("agent-sandbox-"));
    logloom = sandbox.logloom();
  }

  @AfterAll
  static void stopSandbox() {
    sandbox.close();
  }

  @Test
  void killedAndRestartedDuringRotationsItLosesAndRepeatsNothing() {
    String stream = "system/services/datanode";
    AtomicBoolean stop = new AtomicBoolean();
    Path log = logs.resolve("hadoop-hdfs-datanode-node7.log");
    CompletableFuture<List<String>> written =
        CompletableFuture.supplyAsync(() -> writeAndRotate(log, stop));
    try {
      for (int life = 0; life < 4; life++) {
        int before = sandbox.logs(stream).size();
        try (Command agent = logloom.start("agent", logs, "--state", state)) {
          eventually().until(() -> sandbox.logs(stream).size() > before + 200);
          Product.signal("KILL", agent.process().pid());
          agent.await();
        }
      }
    } finally {
      stop.set(true);
    }
    List<String> expected = written.join();

    try (Command agent = logloom.start("agent", logs, "--state", state)) {
      eventually().until(() -> sandbox.messages(stream).containsAll(expected));
      logloom.succeed("import", logs);
      logloom.run("agent", "--state", state).failedWith(1, "another agent");
    }
    assertThat(sandbox.messages(stream).stream().sorted())
        .isEqualTo(expected.stream().sorted().toList());
  }

  @Test
  void followsTheMastersListAsItChangesAndShowsInStatus() throws IOException {
    Path forbidden = Product.newDirectory("forbidden-");
    Files.writeString(logs.resolve("till.log"), "29/02/2024 13:04 WARN drawer open\n");
    try (Command agent =
        logloom.start("agent", "--state", state, "--allow", logs, "--host", "till3")) {
      eventually()
          .until(() -> agentOn(logloom, "till3").path("pid").asLong() == agent.process().pid());
      logloom.succeed("agent", "add", forbidden, "--hosts", "till*");
      logloom.succeed("agent", "add", logs, "--hosts", "other*", "--app", "Wrong");
      logloom.succeed(
          "agent",
          "add",
          logs,
          List.of("--hosts", "till*", "--app", "Shop", "--timezone", "UTC"),
          List.of("--pattern", "%d{dd/MM/yyyy HH:mm} %p %m%n"));

      eventually().until(() -> !sandbox.logs("default/Shop/till").isEmpty());
      assertThat(sandbox.logs("default/Shop/till").get(0).toString())
          .contains("2024-02-29T13:04:00", "\"WARN\"", "\"drawer open\"", "\"till3\"");
      eventually().until(() -> agentOn(logloom, "till3").path("files").asInt() == 1);
      assertThat(logloom.succeed("status").out())
          .contains("Agent on till3: " + forbidden + " is not followed", "UNSENT BYTES");

      logloom.succeed("agent", "remove", logs, "--hosts", "till*");
      eventually().until(() -> agentOn(logloom, "till3").path("files").asInt() == 0);
      assertThat(logloom.succeed("agent", "list").out())
          .contains("app=Wrong")
          .doesNotContain("Shop");
      logloom.run("agent", "add", "relative/logs").failedWith(2, "absolute");
    }
  }

  @Test
  void followsMoreFilesThanItMayHaveOpen() throws IOException {
    List<String> written = new ArrayList<>();
    appendToEach("first", written);
    try (Command agent =
        logloom.startThrough(
            Path.of("prlimit"),
            "--nofile=96",
            Product.HOME.resolve("bin/logloom"),
            List.of("agent", logs, "--state", state, "--app", "Many", "--program", "p"))) {
      eventually().until(() -> sandbox.messages("default/Many/p").size() >= written.size());
      appendToEach("before the rotation", written);
      for (int i = 0; i < MANY_FILES; i++) {
        Files.move(logs.resolve("f" + i + ".log"), logs.resolve("f" + i + ".log.1"));
      }
      appendToEach("after it", written);

      eventually().until(() -> sandbox.messages("default/Many/p").size() >= written.size());
    }
    assertThat(sandbox.messages("default/Many/p").stream().sorted())
        .isEqualTo(written.stream().sorted().toList());
  }

  private void appendToEach(String text, List<String> written) throws IOException {
    for (int i = 0; i < MANY_FILES; i++) {
      written.add(text + " " + i);
      String line = "%s INFO a.B: %s %d\n".formatted(Instant.now(), text, i);
      Files.writeString(logs.resolve("f" + i + ".log"), line, CREATE, APPEND);
    }
  }

  @Test
  @EnabledIfSystemProperty(
      named = "user.name",
      matches = "root",
      disabledReason = "It gives files to other users")
  void underItsUnitItReadsContainersLogsAndNoOtherPrivateFile(@TempDir Path installed)
      throws IOException {
    Path userLogs = own(installed.resolve("logs"), YARN_USER, "755");
    // The modes are those of YARN's LinuxContainerExecutor, and of its default executor.
    Path job = own(userLogs.resolve("container_17_0004_01_000002"), JOB_USER, "2750");
    Path yarns = own(userLogs.resolve("container_17_0005_01_000002"), YARN_USER, "710");
    own(Files.writeString(job.resolve("stdout"), "of a job's user\n"), JOB_USER, "640");
    own(Files.writeString(yarns.resolve("stdout"), "of yarn\n"), YARN_USER, "644");
    own(Files.writeString(userLogs.resolve("daemon.log"), "public\n"), 0, "644");
    Path secret = own(Files.writeString(userLogs.resolve("secure"), "secret\n"), 0, "600");
    Files.createSymbolicLink(job.resolve("symbolic.log"), secret);
    Files.createLink(job.resolve("hard.log"), secret);
    // The checkout may lie where no other user can reach it.
    logloom.tool(
        "cp", "-rLp", Product.HOME.resolve("bin"), Product.HOME.resolve("conf"), installed);
    logloom.tool(
        "cp",
        "-rLp",
        Product.HOME.resolve("lib/cli"),
        Files.createDirectory(installed.resolve("lib")));
    Path positions = own(installed.resolve("state"), AGENT_USER, "700");
    own(installed, 0, "755");

    // Another user gets into a sandbox only with a token.
    try (RunningSandbox secured =
            RunningSandbox.start(
                Product.newDirectory("agent-sandbox-"), "--set=security.enabled=true");
        Command agent =
            admin(secured)
                .with("LOGLOOM_CONF_DIR", installed.resolve("conf"))
                .startThrough(
                    Path.of("setpriv"),
                    ServiceUnit.named("logloom-agent").setprivOptions(AGENT_USER),
                    installed.resolve("bin/logloom"),
                    List.of(
                        "agent",
                        userLogs,
                        "--state",
                        positions,
                        "--host",
                        "unit",
                        "--app",
                        "Unit",
                        "--program",
                        "p"))) {
      Product admin = admin(secured);
      eventually().until(() -> !agentOn(admin, "unit").path("problems").isEmpty());
      assertThat(agentOn(admin, "unit").path("problems").valueStream().map(JsonNode::asText))
          .satisfiesExactlyInAnyOrder(
              problem -> assertThat(problem).contains("no permission to read " + secret),
              problem -> assertThat(problem).contains("hard.log: it belongs to root"));
      List<JsonNode> events =
          eventually()
              .until(
                  () -> admin.succeed("logs", "default", "--format", "json").jsonLines(),
                  found -> found.size() >= 3);
      assertThat(events.stream().map(event -> event.path("message").asText()))
          .containsExactlyInAnyOrder("of a job's user", "of yarn", "public");
    }
  }

  private static Product admin(RunningSandbox secured) throws IOException {
    Path token = secured.directory().resolve("master/admin.token");
    return secured.logloom().with("LOGLOOM_TOKEN", Files.readString(token).strip());
  }

  /** Gives a file to a user and YARN's group. One that is missing is made as a directory. */
  private static Path own(Path path, int user, String mode) throws IOException {
    if (Files.notExists(path)) {
      Files.createDirectory(path);
    }
    logloom.tool("chown", user + ":" + YARN_USER, path);
    logloom.tool("chmod", mode, path);
    return path;
  }

  private static JsonNode agentOn(Product asker, String host) {
    JsonNode agents = asker.succeed("status", "--format", "json").jsonLines().get(0).path("agents");
    return agents
        .valueStream()
        .filter(agent -> agent.path("host").asText().equals(host))
        .findFirst()
        .orElse(agents.path("none"));
  }

  /** Rotates every 150 lines: by renaming, by copying and truncating, and by compressing. */
  private static List<String> writeAndRotate(Path log, AtomicBoolean stop) {
    List<String> written = new ArrayList<>();
    try {
      for (int rotation = 1; !stop.get(); rotation++) {
        for (int i = 0; i < 150; i++) {
          String message = "line " + written.size();
          String trace = i % 10 == 9 ? "a.BadException\n\tat a.B.c(B.java:1)\n" : "";
          Files.writeString(
              log, Instant.now() + " INFO a.B: " + message + "\n" + trace, CREATE, APPEND);
          written.add(message);
          LockSupport.parkNanos(4_000_000);
        }
        Path copy = log.resolveSibling(log.getFileName() + "." + rotation);
        if (rotation % 3 == 0) {
          Files.copy(log, copy);
          Files.writeString(log, "");
        } else {
          Files.move(log, copy);
        }
        if (rotation % 2 == 0) {
          Path packed = copy.resolveSibling(copy.getFileName() + ".gz");
          try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(copy, out);
          }
          Files.delete(copy);
        }
      }
      return written;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
