package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.github.luben.zstd.ZstdOutputStream;
import io.logloom.client.LogloomException;
import io.logloom.fileinput.MemoryCluster;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class ImportingAgainTest {
  private static final String HEADER = "2024-02-29 13:04:05,678 INFO a.B: ";

  private final MemoryCluster cluster = new MemoryCluster();

  @Test
  void grownFileAndAnOlderCopyAddOnlyTheRest() throws IOException {
    send("/a/hadoop-hdfs-datanode-n7.log", timed(0, 300));
    send("/b/hadoop-hdfs-datanode-n7.log.1", timed(0, 700));
    send("/hadoop-hdfs-datanode-n7.log", timed(0, 5));

    assertThat(cluster.messages()).isEqualTo(numbers(0, 700).toList());
    assertThat(cluster.events()).allMatch(e -> e.resource().containsKey(Attributes.IMPORTED));
  }

  @Test
  void unchangedFileIsRecognisedWithoutAnyNote() throws IOException {
    send("/shop.log", timed(0, 300));
    cluster.forgetEntries();
    send("/shop.log", timed(0, 300));
    assertThat(cluster.events()).hasSize(300);
  }

  @Test
  void givenHostNamesTheOriginOfACopy() throws IOException {
    send("/a/shop.log", timed(0, 30));
    Parsed.into(cluster, "/b/shop.log", timed(0, 40).getBytes(UTF_8), "host", "here");
    assertThat(cluster.events()).hasSize(40);
    Parsed.into(cluster, "/a/shop.log", timed(0, 40).getBytes(UTF_8), "host", "there");
    assertThat(cluster.events()).hasSize(80);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "zst", "bz2", "xz"})
  void compressedCopyAddsOnlyTheRest(String extension) throws IOException {
    send("/shop.log", timed(0, 30));
    Parsed.into(cluster, "/shop.log.2." + extension, compress(extension, timed(0, 40)));
    assertThat(cluster.messages()).isEqualTo(numbers(0, 40).toList());
  }

  @Test
  void compressedFileThatIsCutShortFails() throws IOException {
    byte[] whole = compress("gz", timed(0, 4000));
    assertThatThrownBy(() -> Parsed.into(cluster, "/a.gz", Arrays.copyOf(whole, whole.length / 2)))
        .isInstanceOf(IOException.class);
    Parsed.into(cluster, "/a.gz", whole);
    assertThat(cluster.messages()).isEqualTo(numbers(0, 4000).toList());
  }

  @Test
  void filesThatBeginAlikeAreStoredWhole() throws IOException {
    String banner = "ulimit -a for user hdfs\n" + "limit\n".repeat(16);
    String title = "java.lang.Error: no\n\tat a.B.c(B.java:1)\nCaused by: ";
    send("/x.out.1", banner + title + "one\n" + timed(0, 300));
    send("/x.out", banner + title + "two\n" + timed(300, 600));
    send("/y.log.1", timed(0, 1) + timed(1000, 1300));
    send("/y.log", timed(0, 1) + timed(2000, 2300));

    assertThat(cluster.events()).hasSize(2 * (17 + 301) + 2 * 301);
  }

  @Test
  void identicalFilesOfTwelveContainersAreTwelveSources() throws IOException {
    for (int i = 10; i < 22; i++) {
      send("/container_17_0004_01_0000" + i + "/stderr", "log4j:WARN No appenders\n");
    }
    assertThat(cluster.events()).hasSize(12);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 300})
  void lastEventThatGrowsAddsItsNewLines(int events) throws IOException {
    String trace = "a.BadException\n\tat a.B.c(B.java:1)";
    for (String more : List.of("", "more\n", "more\n" + trace + "\n" + HEADER + "next\n")) {
      send("/shop.log", timed(0, events) + more);
      send("/shop.log", timed(0, events) + more);
    }
    assertThat(cluster.events().subList(events, cluster.events().size()))
        .extracting(DecodedEvent::message, DecodedEvent::throwable)
        .containsExactly(tuple("more", ""), tuple("", trace), tuple("next", ""));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 300})
  void lineBreakThatWasMissingAddsNothing(int events) throws IOException {
    send("/shop.log", timed(0, events).strip());
    send("/shop.log", timed(0, events + 1).replace("\n", "\r\n"));
    assertThat(cluster.messages()).isEqualTo(numbers(0, events + 1).toList());
  }

  @Test
  void sourceStaysOnItsPartitionAndReturnsAfterADelete() throws IOException {
    send("/shop.log", timed(0, 30));
    cluster.partitionOfStream = 7;
    send("/shop.log", timed(0, 30));
    assertThat(cluster.events()).hasSize(30);

    cluster.deleteEvents();
    send("/shop.log", timed(0, 30));
    assertThat(cluster.events()).hasSize(30);
  }

  @Test
  void recordThatKafkaLosesFailsTheImportAndIsAddedByTheNext() throws IOException {
    int[] records = {0};
    cluster.arrives = () -> ++records[0] != 2;
    assertThatThrownBy(() -> send("/shop.log", timed(0, 50_000)))
        .isInstanceOf(LogloomException.class);
    send("/shop.log", timed(0, 50_000));
    assertThat(cluster.messages().stream().map(Integer::valueOf).sorted().toList())
        .isEqualTo(IntStream.range(0, 50_000).boxed().toList());
  }

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fileThatIsImportedAtRandomLengthsLosesNoLine(int seed) throws IOException {
    Random random = new Random(seed);
    List<String> kinds =
        new ArrayList<>(List.of("%s", "a.Title: %s", "\tat a.B.c(%s)", "{\"msg\":\"%s\"}"));
    kinds.addAll(seed % 2 == 0 ? List.of(HEADER + "%s", HEADER + "%s") : List.of());
    List<String> marks = numbers(0, 400).map(number -> "<" + number + ">").toList();
    String text =
        marks.stream()
            .map(mark -> kinds.get(random.nextInt(kinds.size())).formatted(mark) + "\n")
            .collect(Collectors.joining());
    String path = seed % 3 == 0 ? "/container_17_0004_01_000002/stdout" : "/shop.log";
    for (int length : random.ints(12, 1, text.length()).sorted().toArray()) {
      send(path, text.substring(0, length));
    }
    send(path, text);

    List<DecodedEvent> stored = cluster.events();
    assertThat(stored.stream().map(e -> e.message() + e.throwable()).collect(Collectors.joining()))
        .contains(marks);
    send(path, text);
    assertThat(cluster.events()).hasSameSizeAs(stored);
  }

  private void send(String path, String text) throws IOException {
    Parsed.into(cluster, path, text.getBytes(UTF_8));
  }

  private static Stream<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString);
  }

  private static String timed(int from, int to) {
    return numbers(from, to).map(number -> HEADER + number + "\n").collect(Collectors.joining());
  }

  private static byte[] compress(String extension, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (extension) {
          case "gz" -> new GZIPOutputStream(bytes);
          case "zst" -> new ZstdOutputStream(bytes);
          case "bz2" -> new BZip2CompressorOutputStream(bytes);
          default -> new XZOutputStream(bytes, new LZMA2Options(1));
        }) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
