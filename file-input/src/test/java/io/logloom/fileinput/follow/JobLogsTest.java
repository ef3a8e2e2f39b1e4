package io.logloom.fileinput.follow;

import static io.logloom.fileinput.importing.Parsed.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.client.LogloomException;
import io.logloom.fileinput.importing.Parsed;
import io.logloom.record.Attributes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The agent, in the directory of a container whose job has an owner. */
class JobLogsTest extends WithFollower {
  private static final String JOB = "application_17_0004";

  private Path container;

  @BeforeEach
  void launch() throws IOException {
    container = Files.createDirectories(logs.resolve(JOB + "/container_17_0004_01_000002"));
    log = container.resolve("stdout");
    cluster.placer.owners.put(JOB, "ann");
  }

  @Test
  void followsAllThatYarnWouldShowOnceTheContainerCanHaveChosen() throws IOException {
    append(container.resolve("prelaunch.out"), "Setting up\n");
    settle();
    append(container.resolve("launch_container.sh"), "#\nexport LOGLOOM_NAMESPACE=\"x\"\n");
    append(container.resolve("hs_err_pid17.log"), "crash\n");
    append(container.resolve(".logloom-shipped-1"), "version=1\n");
    append(container.resolve("core.17"), "\0\1\2\3\0\1");
    append(Files.createDirectory(container.resolve("a")).resolve("stdout"), "same\n");
    append(log, "same\n");
    settle();
    assertThat(cluster.described(Attributes.FILE))
        .containsExactlyInAnyOrder(
            "x/yarn/prelaunch prelaunch.out Setting up",
            "x/yarn/launch_container.sh launch_container.sh #",
            "x/yarn/launch_container.sh launch_container.sh export LOGLOOM_NAMESPACE=\"x\"",
            "x/yarn/hs_err_pid hs_err_pid17.log crash",
            "x/yarn/stdout a/stdout same",
            "x/yarn/stdout stdout same");
    assertThat(problems).isEmpty();
    assertThat(cluster.placer.questions).isOne();
    assertThat(cluster.lookups).isZero();
  }

  @Test
  void applicationMasterWaitsForTheChoiceOfAContainerThatHasOnlyBeenLaunched() throws IOException {
    startMaster();
    settle();
    assertThat(cluster.events()).isEmpty();

    append(container.resolve("launch_container.sh"), "java -Dlogloom.namespace=team\n");
    settle();

    assertThat(cluster.described()).containsExactly("team/yarn/stderr master");
    assertThat(problems).isEmpty();
  }

  @Test
  void applicationMasterThatStaysAloneWaitsForOnlyTwoMinutes() throws IOException {
    startMaster();
    settle();
    now = now.plusSeconds(120);
    settle();

    assertThat(cluster.described()).containsExactly("ann/yarn/stderr master");
  }

  private void startMaster() throws IOException {
    cluster.placer.mayChoose.add(JOB);
    Path master = Files.createDirectory(container.resolveSibling("container_17_0004_01_000001"));
    append(master.resolve("stderr"), "master\n");
  }

  @Test
  void launchScriptOfAJobWithoutAnOwnerIsNotSentWhereOthersCanReadIt() throws IOException {
    cluster.placer.owners.clear();
    append(container.resolve("launch_container.sh"), "export PASSWORD=1\n");
    append(log, "out\n");
    settle();
    assertThat(cluster.described()).containsExactly("default/yarn/stdout out");
    assertThat(follower.unsentBytes()).isZero();
  }

  @Test
  void jobCannotWriteToAnothersNamespaceByNamingAFileAfterItsContainer() throws IOException {
    cluster.placer.owners.put("application_17_0005", "bob");
    Path forged = container.resolveSibling("application_17_0005/container_17_0005_01_000001");
    append(Files.createDirectories(forged).resolve("stdout"), "forged\n");
    append(container.resolveSibling("container_17_0005_01_000002.log"), "forged too\n");
    append(container.resolve("application_17_0005.log"), "own\n");
    settle();
    Parsed.into(cluster, logs);
    assertThat(cluster.described()).noneMatch(event -> event.startsWith("bob/"));
    assertThat(cluster.described()).contains("ann/yarn/application own");
  }

  @Test
  void waitsForTheMasterEvenIfYarnDeletesTheFilesMeanwhile() throws IOException {
    cluster.placer.failure = new LogloomException(LogloomException.UNAVAILABLE, "It is down");
    append(container.resolve("launch_container.sh"), "java -Dlogloom.namespace=team\n");
    append(log, "out\n");
    append(logs.resolve("shop.log"), "other\n");
    settle();
    PathUtils.deleteDirectory(container);
    now = now.plusSeconds(600);
    settle();
    assertThat(cluster.messages()).containsExactly("other");
    assertThat(problems).containsExactly("Jobs' logs are waiting: It is down");

    cluster.placer.failure = null;
    settle();
    assertThat(cluster.described()).hasSize(3).contains("team/yarn/stdout out");
  }

  @Test
  void fileThatWasFollowedBeforeStaysOnItsStreamAndAPlacedOneNeedsNoMaster() throws IOException {
    cluster.placer.owners.clear();
    append(log, "1\n");
    settle();
    cluster.placer.owners.put(JOB, "ann");
    restart();
    append(log, "2\n");
    append(container.resolve("stderr"), "3\n");
    settle();
    assertThat(Parsed.into(cluster, logs)).hasSize(3);
    assertThat(cluster.described())
        .containsExactlyInAnyOrder(
            "default/yarn/stdout 1", "default/yarn/stdout 2", "ann/yarn/stderr 3");

    cluster.placer.failure = new LogloomException(LogloomException.UNAVAILABLE, "It is down");
    restart();
    append(container.resolve("stderr"), "4\n");
    settle();
    assertThat(cluster.described()).contains("ann/yarn/stderr 4");
  }

  @Test
  void filesThatBeginAlikeAreAllStoredAfterRotationsAndUploads() throws IOException {
    for (int turn = 1; turn <= 4; turn++) {
      append(log, lines("", 0, 5));
      settle();
      assertThat(cluster.events()).hasSize(5 * turn);
      if (turn == 1) {
        Files.move(log, container.resolve("stdout.1"));
      } else {
        Files.deleteIfExists(container.resolve("stdout.1"));
        Files.delete(log);
        now = now.plusSeconds(120);
        settle();
      }
    }
    Files.delete(container);
    round();
    assertThat(follower.logs()).isZero();
  }

  @Test
  void firstLineThatWasSentUnfinishedDoesNotKeepOtherRoutesFromKnowingTheFile() throws IOException {
    append(log, "Loading...");
    settle();
    append(log, " done\nnext\n");
    settle();
    Parsed.into(cluster, logs);
    assertThat(cluster.messages()).containsExactly("Loading...", "Loading... done", "next");
  }
}
