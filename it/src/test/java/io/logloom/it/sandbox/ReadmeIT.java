package io.logloom.it.sandbox;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Yarn;
import io.logloom.it.programs.Programs;
import io.logloom.it.programs.Quitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;

/**
 * Types the README's {@code bin/logloom} commands into a shell, in their order. Only what a reader
 * would replace is replaced: their log directory, their class and their failed job. The sandbox
 * gets a free port.
 */
final class ReadmeIT {
  private static final Pattern SHELL_BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
  private static final String APPLICATION = "application_\\d+_\\d+";

  private final Path directory = Product.newDirectory("read me, ");
  private Product shell = Product.packaged().with("LOGLOOM_STATE_DIR", directory);

  @Test
  void everyCommandWorks() throws Exception {
    List<String> commands = commands();
    assertThat(commands).hasSizeGreaterThan(3).first().asString().startsWith("bin/logloom sandbox");
    Files.createSymbolicLink(directory.resolve("bin"), Product.HOME.resolve("bin"));
    Files.move(Programs.jar(Map.of()), directory.resolve("billing.jar"));
    Files.writeString(
        Files.createDirectory(directory.resolve("hadoop"))
            .resolve("hadoop-hdfs-namenode-host1.log"),
        "2027-01-01 02:30:00,000 INFO org.apache.hadoop.hdfs.StateChange: Safe mode is OFF\n");

    try (RunningSandbox sandbox =
        RunningSandbox.ready(
            directory.resolve("data/sandbox-yarn"),
            type("exec " + commands.get(0) + " --port 0"))) {
      shell = shell.with("LOGLOOM_URL", sandbox.url());
      for (String command : commands.subList(1, commands.size())) {
        check(
            command
                .replace("/var/log/hadoop", "hadoop")
                .replace("com.example.Billing", Quitter.class.getName()),
            sandbox);
      }
      assertThat(
              sandbox.logloom().succeed("search", "\"Safe mode is OFF\"", "--since", "all").out())
          .contains("StateChange");
    }
  }

  private static List<String> commands() throws IOException {
    return SHELL_BLOCK
        .matcher(Files.readString(Product.SOURCE.resolve("README.md")))
        .results()
        .flatMap(block -> block.group(1).replace("\\\n", "").lines())
        .filter(line -> line.contains("bin/logloom "))
        .map(line -> line.replaceFirst("\\s+# .*", ""))
        .toList();
  }

  private void check(String command, RunningSandbox sandbox) throws IOException {
    if (command.contains("--follow")) {
      try (Command follower = type(command)) {
        String first = eventually().until(follower::outSoFar, text -> !text.isEmpty());
        eventually().until(() -> follower.outSoFar().length() > first.length());
      }
    } else if (command.matches("bin/logloom (logs|search) .*")) {
      // The demo has yet to log what some of these look for.
      eventually().until(() -> !succeed(command).out().isEmpty());
    } else if (command.startsWith("bin/logloom why ")) {
      assertThat(succeed(command.replaceFirst(APPLICATION, failedApplication(sandbox))).out())
          .contains("out of tea");
    } else {
      Outcome outcome = succeed(command);
      assertThat(outcome.out() + outcome.err()).as(command).isNotBlank();
    }
  }

  /** That of the program which an earlier command has run. */
  private static String failedApplication(RunningSandbox sandbox) throws IOException {
    try (Yarn yarn = new Yarn(sandbox)) {
      return eventually()
          .until(
              () ->
                  yarn.applications().stream()
                      .filter(
                          each -> each.getFinalApplicationStatus() == FinalApplicationStatus.FAILED)
                      .findFirst(),
              Optional::isPresent)
          .orElseThrow()
          .getApplicationId()
          .toString();
    }
  }

  private Outcome succeed(String command) {
    try (Command typed = type(command)) {
      return typed.await().succeeded();
    }
  }

  private Command type(String command) {
    return shell.startThrough(Path.of("bash"), "-c", "cd \"$0\" && " + command, directory);
  }
}
