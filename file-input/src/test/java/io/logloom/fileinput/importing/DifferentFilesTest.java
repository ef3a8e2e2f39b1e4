package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Parsed.HEADER;
import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.MemoryCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files on a disk are taken for one, and which for two. */
class DifferentFilesTest {
  @TempDir Path root;

  private final MemoryCluster cluster = new MemoryCluster();
  private Instant now = Parsed.MODIFIED;

  static Stream<Arguments> differences() {
    return Stream.of("app.log", "hadoop-hdfs-datanode-n7.out", "container_17_0004_01_000002/stdout")
        .flatMap(
            name ->
                Stream.of("", HEADER)
                    .flatMap(
                        header ->
                            Stream.of(List.of(700, 740), List.of(739, 740), List.of(300, 301))
                                .map(own -> Arguments.of(name, header, own.get(0), own.get(1)))));
  }

  @ParameterizedTest
  @MethodSource("differences")
  void filesThatDifferAnywhereAreStoredWhole(String name, String header, int from, int to)
      throws IOException {
    for (String run : List.of("a", "b", "bb")) {
      String text = lines(header, 0, from) + lines(header + run, from, to) + lines(header, to, 740);
      send(write(name, text));
      send(root);
    }
    assertThat(cluster.events()).hasSize(3 * 740);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", HEADER})
  void equalFilesOfTwoNodesAreStoredWhole(String header) throws IOException {
    write("node1/app.log", lines(header, 0, 200));
    write("node2/app.log", lines(header, 0, 200));
    send(root);
    send(write("node3/app.log", lines(header, 0, 200)));
    send(root);
    assertThat(cluster.events()).hasSize(600);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", HEADER})
  void liveFileThatPrintsTheSameAfterEachRotationIsStoredEachTime(String header)
      throws IOException {
    Path log = root.resolve("app.log");
    send(write("app.log", lines(header, 0, 200)));
    Files.move(log, root.resolve("app.log.1"));
    send(write("app.log", lines(header, 0, 200)));
    assertThat(cluster.events()).hasSize(400);

    compress("app.log.1", "app.log.2.gz");
    write("app.log.1", Files.readString(log));
    send(write("app.log", lines(header, 0, 210)));
    assertThat(cluster.events()).hasSize(610);
    send(root);
    send(root);
    assertThat(cluster.events()).hasSize(610);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", HEADER})
  void equalRotatedCopiesAreStoredWhole(String header) throws IOException {
    for (String name : List.of("app.log.2", "app.log.1", "app.log")) {
      write(name, lines(header, 0, 20));
    }
    send(root);
    send(root);
    assertThat(cluster.events()).hasSize(60);
  }

  @Test
  void fileWithoutTimesThatIsWrittenAgainIsANewRun() throws IOException {
    send(write("backup.log", "Started\nFailed\n"));
    send(write("backup.log", "Started\nFailed\n"));
    send(write("backup.log", "Started\n"));
    assertThat(cluster.events()).hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", HEADER})
  void fileThatGrowsAndIsRotatedAndCompressedAddsOnlyWhatIsNew(String header) throws IOException {
    send(write("app.log", lines(header, 0, 200)));
    send(write("app.log", lines(header, 200, 300), APPEND));
    write("app.log", lines(header, 300, 310), APPEND);
    send(Files.move(root.resolve("app.log"), root.resolve("app.log.1")));
    compress("app.log.1", "app.log.1.gz");
    send(root);
    assertThat(cluster.messages())
        .isEqualTo(IntStream.range(0, 310).mapToObj(i -> "n" + i).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"hadoop-hdfs-datanode-n7.out", "container_17_0004_01_000002/stdout"})
  void fileThatNamesItsOriginIsRecognisedAnywhere(String name) throws IOException {
    send(write("a/" + name, lines("", 0, 200)));
    send(write("b/" + name, lines("", 0, 200)));
    send(write("c/" + name, lines("", 0, 300)));
    send(root.resolve("c"));
    assertThat(cluster.events()).hasSize(300);
  }

  private void send(Path path) throws IOException {
    Parsed.into(cluster, path);
  }

  private Path write(String name, String text, OpenOption... options) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return touch(Files.writeString(file, text, options));
  }

  private void compress(String name, String to) throws IOException {
    FileTime modified = Files.getLastModifiedTime(root.resolve(name));
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(root.resolve(to), CREATE))) {
      Files.copy(root.resolve(name), out);
    }
    Files.setLastModifiedTime(root.resolve(to), modified);
    Files.delete(root.resolve(name));
  }

  private Path touch(Path file) throws IOException {
    now = now.plusSeconds(1);
    return Files.setLastModifiedTime(file, FileTime.from(now));
  }
}
