package io.logloom.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the tarball holds, used without a cluster. */
@Tag("slow")
final class TarballIT {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path directory;

  private static UnpackedTarball logloom;

  @BeforeAll
  static void install() throws IOException {
    logloom = UnpackedTarball.into(directory);
  }

  @Test
  void theSandboxKeepsItsDataInTheUsersHome() throws IOException {
    Path data = logloom.userHome().resolve(".local/state/logloom/data/sandbox");
    try (RunningSandbox sandbox =
        RunningSandbox.ready(data, logloom.start("sandbox", "--port", 0))) {
      UnpackedTarball client = logloom.with("LOGLOOM_URL", sandbox.url());
      Path file = Files.writeString(directory.resolve("greeting.log"), "hello\n");

      client.succeed("import", file, "--app", "first");
      client.succeed("flush");

      assertThat(client.succeed("logs", "default/first").out()).endsWith("hello\n");
      assertThat(data).isDirectoryRecursivelyContaining("glob:**/namespace=default/*.parquet");
    }
    assertThat(logloom.home().resolve("lib/appender"))
        .isDirectoryContaining("glob:**/logloom-appender-*.jar");
  }

  @Test
  void theShellCompletesEveryCommandOfTheHelpAndTheirOptions() {
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z][a-z-]+) ")
            .matcher(logloom.succeed("--help").out())
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(commands).contains("search", "master");
    assertThat(complete("")).containsAll(commands);
    assertThat(complete("search", "--si")).containsExactly("--since");
    assertThat(complete("alert", "sil")).contains("silence");
    assertThat(complete("sandbox", "--y")).containsExactly("--yarn");
    assertThat(complete("master", "stop", "--a")).containsExactly("--all");
    for (String daemon : List.of("master", "collector")) {
      String usage = logloom.succeed(daemon, "--help").find("start.*").replace(" [--all]", "");
      assertThat(complete(daemon, "")).contains(usage.split(" \\| "));
    }
  }

  private static List<String> complete(String... words) {
    String script =
        """
        source "$0"
        COMP_WORDS=(logloom "$@") COMP_CWORD=$# COMP_LINE="logloom $*"
        _complete_logloom
        printf '%s\\n' "${COMPREPLY[@]}"
        """;
    return Product.packaged()
        .tool("bash", "-c", script, logloom.home().resolve("completion/logloom"), List.of(words))
        .out()
        .lines()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"master", "collector", "agent"})
  void systemdAcceptsTheUnit(String server) throws IOException {
    String name = "logloom-" + server + ".service";
    String unit = Files.readString(logloom.home().resolve("systemd").resolve(name));
    // It checks that the program exists.
    Path installed =
        Files.writeString(
            directory.resolve(name),
            unit.replace("/opt/logloom/bin/logloom", logloom.link().toString()));

    assertThat(Product.packaged().tool("systemd-analyze", "verify", installed).err())
        .doesNotContain(name);
  }
}
