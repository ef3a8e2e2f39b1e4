package io.logloom.fileinput.follow;

import static io.logloom.fileinput.importing.Parsed.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.importing.Parsed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent tells files apart that look alike. */
class ReplacedFilesTest extends WithFollower {
  @ParameterizedTest
  @ValueSource(strings = {"", HEADER})
  void equalFilesInTwoDirectoriesAreStoredWhole(String header) throws IOException {
    for (String node : List.of("node1", "node2")) {
      append(Files.createDirectory(logs.resolve(node)).resolve("app.log"), lines(header, 0, 200));
    }
    settle();
    assertThat(cluster.events()).hasSize(400);
    assertThat(Parsed.into(cluster, logs)).hasSize(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "container_17_0004_01_000002"})
  void copiesWithOneBannerThatAreThereAtFirstAreStoredWhole(String directory) throws IOException {
    Path parent = Files.createDirectories(logs.resolve(directory));
    append(parent.resolve("stdout.1"), lines("", 0, 700) + lines("a", 700, 740));
    append(parent.resolve("stdout"), lines("", 0, 700) + lines("b", 700, 740));
    settle();
    assertThat(cluster.events()).hasSize(2 * 740);
    assertThat(Parsed.into(cluster, logs)).hasSize(2 * 740);
  }

  @ParameterizedTest
  @CsvSource({"false, 740", "true, 740", "true, 750"})
  void fileThatIsRewrittenWithAnotherMiddleLineIsStoredWhole(boolean restarts, int length)
      throws IOException {
    append(log, lines(HEADER, 0, 300) + HEADER + "a\n" + lines(HEADER, 301, 740));
    settle();
    if (restarts) {
      restart();
    }
    rewrite(lines(HEADER, 0, 300) + HEADER + "b\n" + lines(HEADER, 301, length));
    settle();
    assertThat(cluster.events()).hasSize(740 + length);
  }

  @Test
  void jobThatWritesTheSameOverItsLogIsHeardEachTime() throws IOException {
    rewrite("Backup failed\n");
    settle();
    rewrite("Backup failed\n");
    settle();
    rewrite("");
    round();
    rewrite("Backup failed\nGiving up\n");
    settle();
    assertThat(cluster.messages())
        .containsExactly("Backup failed", "Backup failed", "Backup failed", "Giving up");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "container_17_0004_01_000002"})
  void importOfAFileThatReplacedAFollowedOneIsStoredWhole(String directory) throws IOException {
    log = Files.createDirectories(logs.resolve(directory)).resolve("stdout");
    append(log, lines(HEADER, 0, 700));
    settle();
    append(log, lines(HEADER + "a", 700, 740));
    settle();
    assertThat(Parsed.into(cluster, log)).hasSize(740);

    append(log, lines(HEADER + "a", 740, 750));
    settle();
    rewrite(lines(HEADER, 0, 700) + lines(HEADER + "a", 700, 740) + lines(HEADER + "b", 740, 750));
    assertThat(Parsed.into(cluster, log)).hasSize(2 * 750);
    settle();
    assertThat(cluster.events()).hasSize(2 * 750);
  }

  private void rewrite(String text) throws IOException {
    Files.writeString(log, "");
    append(log, text);
  }
}
