package io.logloom.fileinput.follow;

import static io.logloom.fileinput.importing.Parsed.into;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.importing.ImportInput;
import io.logloom.fileinput.importing.Parsed;
import io.logloom.fileinput.importing.Uploads;
import io.logloom.marker.Marker;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the file routes make of a JVM's marker. */
class MarkersTest extends WithContainer {
  private SimulatedJvm jvm;

  @BeforeEach
  void startJvm() throws IOException {
    jvm = new SimulatedJvm(container, cluster, 1, Map.of());
  }

  @Test
  void agentSendsAChildsLinesLiveAndHoldsBackWhatIsUndecided() throws Exception {
    jvm.logToConsole(HEADER + mark() + "\n", true);
    append(stderr, "Traceback " + mark() + "\n");
    jvm.send(true);
    String unsent = log(jvm);
    settle();
    assertThat(cluster.messages()).hasSize(2).contains("Traceback <1>");

    jvm.kill();
    settle();
    assertThat(cluster.messages()).hasSize(3).contains(unsent);
    assertThat(problems).isEmpty();
  }

  @Test
  void agentReadsTheLastChangeOfAMarkerThatYarnHasDeleted() throws Exception {
    log(jvm);
    jvm.writer.tick();
    round();
    jvm.send(true);
    jvm.writer.close();
    for (Path file : Uploads.list(container)) {
      Files.delete(file);
    }
    Files.delete(container);
    settle();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void agentSendsTheKeptRecordsOfALiveJvmWhoseTokenIsRefused() throws Exception {
    log(jvm);
    jvm.spool();
    round();
    assertThat(cluster.events()).isEmpty();

    settle();
    assertThat(cluster.described()).containsExactly("ann/spark/executor <0>");
  }

  @Test
  void agentDoesNotWaitForeverForAJvmThatCannotSend() throws Exception {
    log(jvm);
    jvm.writer.tick();
    jvm.nanoTime += Duration.ofMinutes(10).toNanos();
    jvm.writer.tick();
    settle();
    assertThat(cluster.described()).containsExactly("ann/yarn/syslog <0>");
  }

  @Test
  void markerInADirectoryThatWasQuietIsSeen() throws Exception {
    jvm.kill();
    append(syslog, HEADER + mark() + "\n");
    Files.setLastModifiedTime(container, FileTime.fromMillis(0));
    settle();
    startSecondJvmAndSettle(null);
  }

  @Test
  void markerThatLeavesTheDirectorysTimeAsItWasIsSeen() throws Exception {
    jvm.kill();
    append(syslog, HEADER + mark() + "\n");
    Files.setLastModifiedTime(container, FileTime.from(now));
    round();
    startSecondJvmAndSettle(Files.getLastModifiedTime(container));
  }

  private void startSecondJvmAndSettle(FileTime ofDirectory) throws IOException {
    SimulatedJvm second = new SimulatedJvm(container, cluster, 2, Map.of());
    log(second);
    second.send(true);
    if (ofDirectory != null) {
      Files.setLastModifiedTime(container, ofDirectory);
    }
    settle();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void linesOfAKilledJvmAreNotCoveredByAnotherThatSharesItsFile() throws Exception {
    log(jvm);
    jvm.writer.tick();
    SimulatedJvm child = new SimulatedJvm(container, cluster, 2, Map.of());
    log(child);
    child.send(true);
    log(child);
    child.kill();
    String later = log(jvm);
    jvm.send(true);
    harvest();
    assertStoredOnceBut(Set.of(later));
  }

  @Test
  void whatAnotherProcessAppendsToTheJvmsFileIsStored() throws Exception {
    String neighbour = log(jvm);
    append(syslog, HEADER + mark() + "\n");
    jvm.send(true);
    String later = mark();
    jvm.publish(later + "\n" + "x\n".repeat(9_000));
    append(syslog, HEADER + later + "\n" + "x\n".repeat(9_000) + "\n\tat a.B.c(B.java)\n");
    jvm.send(true);
    harvest();
    assertStoredOnceBut(Set.of(neighbour));
  }

  @ParameterizedTest
  @CsvSource({"0", "3"})
  void lineOfAThreadThatStallsBetweenTwoAppendersIsStored(int ticks) throws Exception {
    jvm.ship(syslog, true);
    log(jvm);
    jvm.writer.checkpoint(true);
    append(syslog, HEADER + mark() + "\n");
    for (int tick = 0; tick < ticks; tick++) {
      jvm.writer.tick();
    }
    jvm.writer.checkpoint(true);
    jvm.kill();
    harvest();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void largeMarkersOfManyDirectoriesLeaveMemoryForASmallOne() throws Exception {
    String text = HEADER + "large\n";
    String body = "version=2\n" + "x".repeat(300_000) + "\nlogged=app.log\ncovered=0-99\n";
    for (int i = 0; i < 10; i++) {
      Path directory = Files.createDirectory(logs.resolve("large" + i));
      append(directory.resolve("app.log"), text.replace("large", "large" + i));
      append(directory.resolve(Marker.PREFIX + 1), body + "checksum=" + checksum(body) + "\n");
    }
    settle();
    assertThat(cluster.messages()).as("Those beyond the limit").hasSizeBetween(5, 9);

    log(jvm);
    jvm.send(true);
    settle();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void linesAfterADropAreCoveredAgain() throws Exception {
    jvm.dropped++;
    jvm.lines.add("dropped", null);
    append(syslog, HEADER + mark() + "\n");
    jvm.send(true);
    for (int i = 0; i < 6; i++) {
      jvm.nanoTime += Duration.ofSeconds(1).toNanos();
      log(jvm);
      jvm.send(true);
    }
    harvest();
    assertStoredOnceBut(Set.of("<1>", "<2>", "<3>"));
  }

  @Test
  void droppedEventThatIsWrittenAfterARotationIsNotCovered() throws Exception {
    jvm.dropped++;
    jvm.lines.add("dropped", null);
    jvm.writer.tick();
    jvm.nanoTime += Duration.ofSeconds(2).toNanos();
    Files.move(syslog, container.resolve("syslog.1"));
    append(syslog, HEADER + mark() + "\n");
    jvm.send(true);
    harvest();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void agentWaitsWithANewFileThatTheJvmHasNotListedYet() throws Exception {
    Files.move(syslog, container.resolve("syslog.1"));
    log(jvm);
    jvm.send(true);
    Files.move(syslog, container.resolve("syslog.2"));
    log(jvm);
    settle();
    jvm.send(true);
    settle();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void eventThatABufferHasCutIsSentWhole() throws Exception {
    jvm.publish("key\nof two lines");
    append(syslog, HEADER + "-----BEGIN PRIVATE KEY-----\nMIIE");
    jvm.send(true);
    jvm.kill();
    append(syslog, "vQ\nSECRET\n");
    harvest();
    assertThat(cluster.messages()).contains("-----BEGIN PRIVATE KEY-----\nMIIEvQ\nSECRET");
  }

  @Test
  void anotherFileOfTheSameNameIsNotCovered() throws Exception {
    log(jvm);
    jvm.send(true);
    jvm.kill();
    Files.writeString(syslog, HEADER + mark() + "\n");
    harvest();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void filesFollowTheStreamThatTheJvmWasGiven() throws Exception {
    jvm.kill();
    SimulatedJvm chooser = new SimulatedJvm(container, cluster, 2, Map.of("namespace", "team"));
    log(chooser);
    chooser.kill();
    harvest();
    assertThat(cluster.described()).containsExactly("team/yarn/syslog <0>");
  }

  @Test
  void markerOfAStreamThatTheOwnerMayNotWriteCoversAndSendsNothing() throws Exception {
    jvm.kill();
    cluster.placer.refused.add("bank");
    SimulatedJvm other = new SimulatedJvm(container, cluster, 2, Map.of("namespace", "bank"));
    log(other);
    other.spool();
    other.kill();
    settle();
    harvest();
    assertThat(cluster.described()).containsExactly("ann/yarn/syslog <0>");
  }

  @Test
  void keptRecordOfAnotherStreamIsNotSent() throws Exception {
    byte[] record = keepOneRecord();
    String text = new String(record, ISO_8859_1);
    replaceKept(text.replace("ann", "bob").getBytes(ISO_8859_1));
    harvest();
    assertThat(cluster.described()).containsExactly("ann/yarn/syslog <0>");
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "100000, 9"})
  void keptRecordWithEventsThatNoJvmWritesIsNotSent(int events, int eventBytes) throws Exception {
    byte[] record = keepOneRecord();
    // An event is empty, or has only a time.
    byte[] event = field(2, Arrays.copyOf(new byte[] {(1 << 3) | 1}, eventBytes));
    byte[] scope = field(2, new String(event, ISO_8859_1).repeat(events).getBytes(ISO_8859_1));
    replaceKept(field(1, Arrays.copyOfRange(record, 4, record.length), scope));
    harvest();
    assertThat(cluster.events().size()).isOne();
    assertThat(cluster.described()).containsExactly("ann/yarn/syslog <0>");
  }

  /** Of a protocol buffer, with three bytes for its length. */
  private static byte[] field(int number, byte[]... parts) {
    int size = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteBuffer out = ByteBuffer.allocate(4 + size).put((byte) ((number << 3) | 2));
    out.put((byte) (size | 0x80)).put((byte) ((size >> 7) | 0x80)).put((byte) (size >> 14));
    Arrays.stream(parts).forEach(out::put);
    return out.array();
  }

  @Test
  void damagedKeptRecordsNeverStopARoute() throws Exception {
    byte[] record = keepOneRecord();
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      byte[] damaged = record.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
      replaceKept(damaged);
      into(cluster, job);
    }
    assertThat(cluster.described()).allMatch(event -> event.startsWith("ann/"));
    assertThat(cluster.described()).contains("ann/yarn/syslog <0>");
  }

  @Test
  void markerWithoutItsKeptRecordsCoversNothing() throws Exception {
    keepOneRecord();
    Files.delete(own(".logloom-kept-"));
    settle();
    harvest();
    assertThat(cluster.described()).containsExactly("ann/yarn/syslog <0>");
  }

  @Test
  void damagedMarkerCoversNothing() throws Exception {
    log(jvm);
    log(jvm);
    jvm.writer.checkpoint(false);
    jvm.acknowledge();
    jvm.kill();
    Path marker = own(Marker.PREFIX);
    Files.writeString(marker, Files.readString(marker).replace("covered=0", "covered=1"));
    harvest();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void importedKeptRecordsRaiseNoAlertsAndTheImportSaysWhatItLeftOut() throws Exception {
    keepOneRecord();
    ImportInput input = ImportInput.localFilesAt(syslog).get(0);
    assertThat(Parsed.send(cluster, input).warnings())
        .containsExactly(
            "left out 1 of its events, which a JVM has sent itself; --namespace imports all");
    assertThat(cluster.events())
        .singleElement()
        .extracting(DecodedEvent::resource)
        .satisfies(
            resource ->
                assertThat(resource)
                    .containsEntry(Attributes.IMPORTED, "true")
                    .containsEntry(Attributes.YARN_APPLICATION, JOB));

    Parsed.send(cluster, input, "namespace", "copy");
    assertThat(cluster.described()).contains("copy/yarn/syslog <0>");
  }

  @Test
  void keptRecordsFromBeforeADeletionDoNotComeBack() throws Exception {
    keepOneRecord();
    Uploads.harvest(cluster, new Uploads(job, remote, "IFile", false).upload(), 0, 1L << 41);
    assertThat(cluster.events()).isEmpty();
  }

  @Test
  void daemonsLogIsCoveredForTheAgentAndForImport() throws Exception {
    Path daemons = Files.createDirectory(logs.resolve("hadoop"));
    syslog = Files.createFile(daemons.resolve("hadoop-hdfs-namenode-node7.log"));
    SimulatedJvm daemon = new SimulatedJvm(daemons, cluster, 2, Map.of());
    daemon.ship(syslog, true);
    log(daemon);
    daemon.send(true);
    daemon.writer.checkpoint(true);
    daemon.kill();
    append(syslog, HEADER + mark() + "\n");
    settle();
    into(cluster, syslog);
    assertStoredOnceBut(Set.of());
  }

  @Test
  void appenderThatFollowsTheFileCoversALineOnlyAfterAWholeTick() throws Exception {
    jvm.ship(syslog, true);
    jvm.lines.add("An event below the file's threshold", null);
    append(syslog, HEADER + mark() + "\n");
    jvm.writer.tick();
    jvm.send(true);
    jvm.kill();
    harvest();
    assertStoredOnceBut(Set.of());
  }

  @Test
  void filesThatWereRotatedBetweenTwoCheckpointsAreCovered() throws Exception {
    jvm.writer.tick();
    for (int copy = 1; copy <= 3; copy++) {
      now = now.plusSeconds(1);
      log(jvm);
      Files.move(syslog, container.resolve("syslog." + copy));
    }
    log(jvm);
    jvm.send(true);
    harvest();
    assertStoredOnceBut(Set.of());
  }

  private byte[] keepOneRecord() throws IOException {
    log(jvm);
    jvm.spool();
    jvm.kill();
    return jvm.spool.get(0);
  }

  /** As a user could, with the right checksums. */
  private void replaceKept(byte[] record) throws IOException {
    String kept = Base64.getEncoder().encodeToString(record) + "\n";
    Files.writeString(own(".logloom-kept-"), kept);
    String body =
        Files.readString(own(Marker.PREFIX))
            .replaceFirst("kept=.*", "kept=" + kept.length() + " " + checksum(kept))
            .replaceFirst("checksum=.*\n", "");
    Files.writeString(own(Marker.PREFIX), body + "checksum=" + checksum(body) + "\n");
  }

  private static String checksum(String text) {
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(UTF_8));
    return Long.toHexString(crc.getValue());
  }

  private Path own(String prefix) throws IOException {
    List<Path> files = Uploads.list(container);
    return files.stream().filter(file -> file.toString().contains(prefix)).findAny().orElseThrow();
  }
}
