package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.MemoryCluster;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.record.DecodedEvent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;

/** The events that an import stores, with times in UTC. Options are names and values in turn. */
public final class Parsed {
  static final String HEADER = "2024-02-29 13:04:05,678 INFO a.B: ";
  static final Instant MODIFIED = Instant.parse("2024-03-01T00:10:00Z");

  private Parsed() {}

  /** Numbered lines, each after the same beginning. */
  public static String lines(String beginning, int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> beginning + "n" + i + "\n").collect(joining());
  }

  static List<DecodedEvent> text(String text, String... options) throws IOException {
    return into(new MemoryCluster(), "/a.log", text.getBytes(UTF_8), options);
  }

  static List<DecodedEvent> bytes(byte[] content, Charset encoding) throws IOException {
    return into(new MemoryCluster(), "/a.log", content, "encoding", encoding.name());
  }

  static List<DecodedEvent> file(Path path) throws IOException {
    return into(new MemoryCluster(), path);
  }

  public static List<DecodedEvent> into(MemoryCluster cluster, Path path) throws IOException {
    for (ImportInput input : ImportInput.localFilesAt(path)) {
      send(cluster, input);
    }
    return cluster.events();
  }

  static List<DecodedEvent> into(
      MemoryCluster cluster, String path, byte[] content, String... options) throws IOException {
    send(cluster, inputOf(path, content), options);
    return cluster.events();
  }

  /** A file on the host "here", whose inode and time never change. */
  static ImportInput inputOf(String path, byte[] content) {
    InputDirectory directory =
        new InputDirectory(path.replaceFirst("[^/]*$", ""), self -> List.of());
    IOSupplier<InputStream> opener = () -> new ByteArrayInputStream(content);
    return new ImportInput(
        path, path, "here", content.length, MODIFIED, null, directory, "", null, opener);
  }

  public static ImportResult send(MemoryCluster cluster, ImportInput input, String... options)
      throws IOException {
    Map<String, String> given = new HashMap<>(Map.of("timezone", "UTC"));
    for (int i = 0; i < options.length; i += 2) {
      given.put(options[i], options[i + 1]);
    }
    RecordSender sender = cluster.sender();
    ImportResult outcome;
    try {
      outcome =
          new Importer(
                  FileSettings.parse(given, given.get("host")), sender, cluster, cluster.placer)
              .send(input, bytes -> {});
    } catch (IOException e) {
      sender.awaitAll();
      throw e;
    }
    sender.awaitAll();
    return outcome;
  }

  /** Compares events, ignoring their sources, which depend on the files' sizes. */
  static void assertSame(List<DecodedEvent> actual, List<DecodedEvent> expected) {
    assertThat(actual)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*resource.logloom.source")
        .isEqualTo(expected);
  }

  static Instant timeOf(DecodedEvent event) {
    return Instant.EPOCH.plusNanos(event.epochNanos());
  }
}
