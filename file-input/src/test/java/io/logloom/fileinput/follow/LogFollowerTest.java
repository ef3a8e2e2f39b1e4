package io.logloom.fileinput.follow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.logloom.client.LogloomException;
import io.logloom.fileinput.importing.Parsed;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LogFollowerTest extends WithFollower {
  @Test
  void lastStackTraceWaitsForNoFurtherLine() throws IOException {
    append(log, HEADER + "failed\na.BadException\n");
    round();
    append(log, "\tat a.B.c(B.java:1)\n");
    round();
    round();
    assertThat(cluster.events())
        .extracting(DecodedEvent::message, DecodedEvent::throwable)
        .containsExactly(tuple("failed", "a.BadException\n\tat a.B.c(B.java:1)"));
  }

  @Test
  void whatLayBehindARefusalIsStillABacklog() throws IOException {
    append(log, HEADER + "old\n");
    Path elsewhere = Files.createDirectory(state.resolve("elsewhere"));
    watches = List.of(new WatchedPath(log.toString(), Map.of(), List.of(elsewhere), warning -> {}));
    round();
    assertThat(problems).singleElement().asString().contains("--allow");

    watch(log.toString());
    settle();
    append(log, HEADER + "new\n");
    settle();
    assertThat(cluster.events())
        .extracting(DecodedEvent::message, event -> event.resource().get(Attributes.IMPORTED))
        .containsExactly(tuple("old", "true"), tuple("new", null));
  }

  @Test
  void lineWaitsAWhileForItsEnd() throws IOException {
    append(log, "one\ntw");
    round();
    round();
    assertThat(cluster.messages()).containsExactly("one");
    append(log, "o\nthree");
    settle();
    append(log, "\nfour\n");
    settle();
    assertThat(cluster.messages()).containsExactly("one", "two", "three", "four");
  }

  @Test
  void onlyWhatWasThereBeforeIsMarkedAsImported() throws IOException {
    Path other = Files.createDirectory(logs.resolve(".other"));
    append(other.resolve("a.log"), HEADER + "old\n");
    watch(other.toString());
    append(other.resolve("a.log"), HEADER + "new\n");
    append(other.resolve("b.log"), HEADER + "newer\n");
    settle();
    assertThat(cluster.events())
        .extracting(DecodedEvent::message, e -> e.resource().containsKey(Attributes.IMPORTED))
        .containsExactlyInAnyOrder(tuple("old", true), tuple("new", false), tuple("newer", false));
  }

  @Test
  void truncationIsNoticedAfterRegrowthAndTheRestReadFromTheCopy() throws IOException {
    append(log, HEADER + "1\n");
    settle();
    append(log, HEADER + "2\n");
    copyAndTruncate();
    append(log, HEADER + "3\n" + HEADER + "4\n" + HEADER + "5\n");
    settle();
    assertThat(cluster.messages()).containsExactlyInAnyOrder("1", "2", "3", "4", "5");
  }

  @Test
  void programThatPrintsTheSameAfterEachStartIsHeardEachTime() throws IOException {
    for (int start = 0; start < 3; start++) {
      append(log, "ulimit -a\nAddress in use\n");
      settle();
      rename();
      restart();
    }
    settle();
    assertThat(cluster.events()).hasSize(6);
    assertThat(Parsed.into(cluster, logs)).hasSize(6);
  }

  @Test
  void fileIsReadToItsEndAfterItIsRenamedOrDeletedAndThenForgotten() throws IOException {
    log = Files.createDirectories(logs.resolve("container_17_0004_01_000002")).resolve("stdout");
    append(log, "1\n");
    round();
    Path moved = Files.move(log, state.resolve("elsewhere"));
    append(moved, "2\n3");
    Files.delete(moved);
    settle();
    assertThat(cluster.messages()).containsExactly("1", "2", "3");

    now = now.plusSeconds(120);
    round();
    try (Stream<Path> files = Files.list(state)) {
      assertThat(files).noneMatch(file -> file.toString().endsWith(".position"));
    }
  }

  @Test
  void logThatReturnsEachNightWithTheSameTextIsStoredEachTime() throws IOException {
    for (int night = 0; night < 2; night++) {
      append(log, "Backup failed\n");
      settle();
      Files.delete(log);
      now = now.plusSeconds(120);
      settle();
    }
    assertThat(cluster.messages()).containsExactly("Backup failed", "Backup failed");
  }

  @Test
  void damagedArchiveIsNoProblemOnceItIsDeleted() throws IOException {
    append(copy("1"), IntStream.range(0, 50_000).mapToObj(i -> i + "\n").collect(joining()));
    compress();
    byte[] whole = Files.readAllBytes(copy("1.gz"));
    Files.write(copy("1.gz"), Arrays.copyOf(whole, whole.length / 2));
    settle();
    assertThat(problems).singleElement().asString().contains("cut short");

    Files.delete(copy("1.gz"));
    now = now.plusSeconds(120);
    round();
    problems.clear();
    round();
    assertThat(problems).isEmpty();
  }

  @Test
  void understandsAHadoopDirectoryAndFollowsNoLink() throws IOException {
    Path container = Files.createDirectories(logs.resolve("userlogs/container_17_0004_01_000002"));
    append(logs.resolve("yarn-yarn-nodemanager-node7.out.1"), "daemon\n");
    append(container.resolve("stderr"), "task\n");
    append(container.resolve("launch_container.sh"), "export PASSWORD=1\n");
    Files.createSymbolicLink(
        container.resolve("stdout"), Files.writeString(state.resolve("private"), "secret\n"));
    settle();
    assertThat(cluster.events())
        .extracting(
            DecodedEvent::message,
            e -> e.resource().get(Attributes.PROGRAM),
            e -> e.resource().get(Attributes.RUN))
        .containsExactlyInAnyOrder(
            tuple("daemon", "nodemanager", null), tuple("task", "stderr", "application_17_0004"));
  }

  @Test
  void directoryThatBecomesALinkIsNotFollowed() throws IOException {
    Path inner = Files.createDirectories(logs.resolve("container_17_0004_01_000002/inner"));
    append(inner.resolve("stdout"), "secret\n");
    ListedFile listed = watches.get(0).scan(problems::add).get(inner.resolve("stdout")).get(0);
    // As if the job had turned it into a link while it was being listed.
    Files.createSymbolicLink(inner, Files.move(inner, state.resolve("private")));

    assertThatThrownBy(() -> OpenFile.open(listed).close()).isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void wildcardsAndSingleFilesTakeRotatedCopiesToo() throws IOException {
    Files.createDirectory(logs.resolve("a"));
    for (String name : List.of("a/x.txt", "a/x.txt.1", "a/y.log", "z", "z.1", "zz")) {
      append(logs.resolve(name), name + "\n");
    }
    watch(logs + "/*/*.txt", logs + "/z");
    settle();
    assertThat(cluster.messages()).containsExactlyInAnyOrder("a/x.txt", "a/x.txt.1", "z", "z.1");
  }

  @Test
  void pathOutsideTheAllowedDirectoriesIsRefusedEvenThroughALink() throws IOException {
    append(log, "secret\n");
    Path link = Files.createSymbolicLink(state.resolve("link"), logs);
    watches = List.of(new WatchedPath(link.toString(), Map.of(), List.of(state), warning -> {}));
    settle();
    assertThat(cluster.events()).isEmpty();
    assertThat(problems).singleElement().asString().contains("--allow");
  }

  @Test
  void leavesOutWhatAnAppenderShips() throws IOException {
    Instant from = Instant.parse("2024-02-29T13:04:05.500Z");
    Path marker = logs.resolve(".logloom-shipped-0123456789abcdef");
    Files.writeString(
        marker, "version=1\nfrom=" + from.toEpochMilli() + "\nlogged=shop.log\nprinted=stdout\n");
    Files.setLastModifiedTime(marker, FileTime.from(from.plusSeconds(10)));
    for (String second : List.of("04", "05", "19", "21")) {
      append(log, "2024-02-29 13:04:" + second + " INFO a.B: " + second + "\n");
    }
    append(logs.resolve("stdout"), "printed\n# OutOfMemoryError\n[GC (Allocation Failure) 1K]\n");
    settle();
    assertThat(cluster.messages())
        .containsExactlyInAnyOrder(
            "04", "21", "# OutOfMemoryError", "[GC (Allocation Failure) 1K]");
  }

  @Test
  void takesOverFromAnImportAndAnImportFromIt() throws IOException {
    append(log, HEADER + "1\n");
    Parsed.into(cluster, log);
    append(log, "more\n" + HEADER + "2\n");
    settle();
    append(log, HEADER + "3\n");
    assertThat(Parsed.into(cluster, log))
        .extracting(DecodedEvent::message)
        .containsExactly("1", "more", "2", "3");
  }

  @Test
  void damagedPositionOnlyCausesAResend() throws IOException {
    append(log, HEADER + "1\n");
    settle();
    try (Stream<Path> files = Files.list(state)) {
      for (Path file : files.filter(name -> name.toString().endsWith(".position")).toList()) {
        Files.writeString(file, "{\"version\":1,\"last");
      }
    }
    restart();
    append(log, HEADER + "2\n");
    settle();
    assertThat(cluster.messages()).containsExactly("1", "2");
  }

  static IntStream seeds() {
    return IntStream.range(0, 42);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void losesAndRepeatsNothingThroughKillsRotationsAndOutages(int seed) throws IOException {
    maxOpenFiles = List.of(1_000, 0, 2).get(seed % 3);
    restart();
    Random random = new Random(seed);
    cluster.arrives = () -> random.nextInt(8) > 0;
    cluster.isAcknowledged = () -> random.nextInt(8) > 0;
    List<String> written = new ArrayList<>();
    for (int step = 0; step < 200; step++) {
      switch (random.nextInt(16)) {
        case 0 -> rename();
        case 1 -> copyAndTruncate();
        case 2 -> compress();
        case 3 -> restart();
        case 4 -> now = now.plusSeconds(random.nextInt(8));
        case 5, 6, 7, 8, 9 -> {
          for (int lines = 1 + random.nextInt(30); lines > 0; lines--) {
            boolean timed = seed % 4 > 0 && random.nextInt(4) > 0;
            written.add("line " + written.size());
            append(log, (timed ? HEADER : "") + written.get(written.size() - 1) + "\n");
          }
        }
        default -> {
          try {
            round();
          } catch (LogloomException kafkaFailed) {
            assertThat(kafkaFailed).hasMessage("Kafka is down");
          }
        }
      }
    }
    cluster.arrives = () -> true;
    cluster.isAcknowledged = () -> true;
    settle();

    assertThat(cluster.messages().stream().flatMap(String::lines).sorted())
        .isEqualTo(written.stream().sorted().toList());
    assertThat(problems).isEmpty();
    int stored = cluster.events().size();
    assertThat(Parsed.into(cluster, logs)).hasSize(stored);
  }
}
