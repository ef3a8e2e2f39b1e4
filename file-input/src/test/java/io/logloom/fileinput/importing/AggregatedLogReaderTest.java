package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Parsed.HEADER;
import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.fileinput.MemoryCluster;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.publish.HostName;
import io.logloom.publish.SourceDetector;
import io.logloom.record.Attributes;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The harvester's entry point, on what Hadoop's own writers make. */
class AggregatedLogReaderTest {
  private static final String JOB = "application_17_0004";

  private final MemoryCluster cluster = new MemoryCluster();

  @TempDir Path root;
  private Path logs;

  @BeforeEach
  void submit() {
    logs = root.resolve("userlogs").resolve(JOB);
    cluster.placer.owners.put(JOB, "ann");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TFile", "TFile gz", "IFile", "IFile gz"})
  void everyLogGoesToItsContainersStreamAndNoMarkerDoes(String format) throws Exception {
    write(1, "syslog_dag_17_0004_1", HEADER + "one\n");
    write(1, ".logloom-shipped-1", "version=1\n");
    write(1, "stdout", "");
    Files.write(write(1, "java_pid7.hprof", ""), new byte[] {'J', 0, 0, 1, 2, 0, 3});
    write(2, "launch_container.sh", "exec java -Dlogloom.namespace=team Main\n");
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(write(2, "gc.log.1.gz", "")))) {
      out.write("two".getBytes(UTF_8));
    }
    Path file = uploads(format, false).upload();

    assertThat(harvest(file)).isEqualTo(4);
    assertThat(cluster.described(Attributes.HOST, Attributes.FILE))
        .containsExactlyInAnyOrder(
            "ann/yarn/syslog_dag node7 syslog_dag_17_0004_1 one",
            "ann/yarn/java_pid.hprof node7 java_pid7.hprof Logloom has not stored this file, because it is not text",
            "team/yarn/gc node7 gc.log two",
            "team/yarn/launch_container.sh node7 launch_container.sh exec java -Dlogloom.namespace=team Main");
    assertThat(cluster.events()).noneMatch(it -> it.resource().containsKey(Attributes.IMPORTED));
    assertThat(cluster.lookups).isZero();
    assertThat(ObjectInputFilter.Config.getSerialFilter()).isNull();
    List<StreamChoice> choices = new ArrayList<>();
    reader().survey(Uploads.statusOf(file), JOB, container -> choices.add(container.choice()));
    assertThat(choices)
        .containsExactlyInAnyOrder(StreamChoice.NONE, new StreamChoice("team", null, null));
  }

  @Test
  void aNodeThatCallsItselfLocalhostHasTheHostThatItsJvmsName() throws Exception {
    write(1, "stdout", "one\n");
    Path file = uploads("TFile", false).upload();

    harvest(Files.move(file, file.resolveSibling("localhost_8041")));

    assertThat(cluster.described(Attributes.HOST))
        .containsExactly(
            "ann/yarn/stdout " + HostName.inEvents(SourceDetector.localHost()) + " one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TFile", "TFile gz", "IFile gz"})
  void largeFilesAreReadAgainInPlaceOfBeingKept(String format) throws Exception {
    String padding = "x".repeat(5000);
    // These times have no dates, so each file is also read a second time, while it is open.
    write(1, "stdout.1", lines("17:41:44.747 [t] INFO a.B - a" + padding, 0, 900));
    write(1, "stdout", lines("17:41:45.747 [t] INFO a.B - b" + padding, 0, 900));
    write(1, "syslog", HEADER + "small\n");
    write(2, "stdout", lines("c" + padding, 0, 900));
    harvest(uploads(format, false).upload());
    assertThat(cluster.messages()).hasSize(2701).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TFile", "IFile"})
  void rotatedFilesThatBeginAlikeAreAllStoredAndOnlyOnce(String format) throws Exception {
    write(1, "stdout.2", lines(HEADER, 0, 300) + "a\n");
    write(1, "stdout.1", lines(HEADER, 0, 300) + "a\n");
    write(1, "stdout", lines(HEADER, 0, 300) + "b\n");
    Path file = uploads(format, false).upload();
    harvest(file);
    assertThat(cluster.events()).hasSize(900);
    harvest(file);
    Parsed.into(cluster, file);
    Parsed.into(cluster, logs);
    Parsed.into(cluster, "/dump", Uploads.dumpOf(logs));
    assertThat(cluster.events()).hasSize(900);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TFile", "IFile gz"})
  void rolledUploadsOfOneNameAreAllStoredAndAGrownFileAddsOnlyItsRest(String format)
      throws Exception {
    Uploads uploads = uploads(format, true);
    long length = 0;
    for (int hour = 1; hour <= 3; hour++) {
      write(1, "stdout", "Heartbeat\nHeartbeat\n");
      write(1, "syslog", lines(HEADER, 0, 10 * hour));
      Path file = uploads.upload();
      assertThat(Uploads.harvest(cluster, file, format.equals("TFile") ? 0 : length, 0))
          .isEqualTo(2 + 10 * hour);
      length = Files.size(file);
      assertThat(cluster.events()).hasSize(12 * hour);
    }
    assertThat(Parsed.into(cluster, root.resolve("remote"))).hasSize(36);
  }

  @Test
  void uploadThatBrokeOffLeavesTheEarlierOnesReadable() throws Exception {
    write(1, "stdout", "first\n");
    Path file = uploads("IFile", true).upload();
    long goodEnd = Files.size(file);
    Files.writeString(file, "\nhalf of the next upload", APPEND);
    assertThatThrownBy(() -> harvest(file)).hasMessageContaining("no index yet");

    Path note = file.resolveSibling("node7_8041-checksum");
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(note))) {
      out.writeInt(file.getFileName().toString().length());
      out.writeBytes(file.getFileName().toString());
      out.writeLong(goodEnd);
    }
    harvest(file);
    assertThat(cluster.messages()).containsExactly("first");
  }

  @Test
  void eventsFromBeforeTheCutoffStayAway() throws Exception {
    write(1, "syslog", "2024-02-29T13:00:00Z INFO a.B: old\n2024-02-29T14:00:00Z INFO a.B: new\n");
    long cutoff = Instant.parse("2024-02-29T13:30:00Z").toEpochMilli();
    assertThat(Uploads.harvest(cluster, uploads("TFile", false).upload(), 0, cutoff)).isOne();
    assertThat(cluster.messages()).containsExactly("new");
  }

  @Test
  void fileFromBeforeTheCutoffStaysAwayWhateverTimesItsLinesClaim() throws Exception {
    write(1, "syslog", "2024-02-29T14:00:00Z INFO a.B: from a clock that is ahead\n");
    Path file = uploads("TFile", false).upload();
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2024-02-29T13:00:00Z")));
    long cutoff = Instant.parse("2024-02-29T13:30:00Z").toEpochMilli();

    assertThat(Uploads.harvest(cluster, file, 0, cutoff)).isZero();
  }

  @Test
  void anotherJobsContainerIsRefusedAndCostsOnlyItself() throws Exception {
    write(1, "stdout", "forged\n");
    write(2, "stdout", "own\n");
    Path file = uploads("TFile", false).upload();
    byte[] bytes = Files.readAllBytes(file);
    String text = new String(bytes, ISO_8859_1);
    bytes[text.indexOf("17_0004_01_000001") + 6] = '5';
    Files.write(file, bytes);
    cluster.placer.owners.put("application_17_0005", "bob");

    assertThatThrownBy(() -> harvest(file)).hasMessageContaining("not a container of its job");
    assertThatThrownBy(() -> Parsed.into(cluster, file)).hasMessageContaining("17_0005");
    assertThat(cluster.messages()).containsExactly("own");
  }

  private AggregatedLogReader reader() {
    return new AggregatedLogReader(Uploads.HADOOP, cluster.sender(), () -> 0);
  }

  private long harvest(Path file) throws IOException {
    return Uploads.harvest(cluster, file, 0, 0);
  }

  private Uploads uploads(String format, boolean rolls) throws IOException {
    return new Uploads(logs, root.resolve("remote"), format, rolls);
  }

  private Path write(int container, String name, String text) throws IOException {
    Path directory = logs.resolve("container_17_0004_01_00000" + container);
    return Files.writeString(Files.createDirectories(directory).resolve(name), text);
  }
}
