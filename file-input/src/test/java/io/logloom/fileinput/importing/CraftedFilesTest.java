package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Uploads.HADOOP;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import io.logloom.fileinput.MemoryCluster;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedFileLogMeta;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedLogsMeta;
import org.apache.hadoop.yarn.logaggregation.filecontroller.ifile.LogAggregationIndexedFileController.IndexedPerAggregationLogMeta;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job's user can write any aggregated file. None may hold a harvester, or fill its heap. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CraftedFilesTest {
  private static final String JOB = "application_17_0004";
  private static final String CONTAINER = "container_17_0004_01_000001";

  /** The largest number, and the smallest, as a TFile and as an IFile write them. */
  private static final List<String> EXTREMES =
      List.of("837ffffff0", "8380000000", "7ffffff0", "ff");

  private final MemoryCluster cluster = new MemoryCluster();

  @TempDir Path root;
  private Path container;

  @BeforeEach
  void submit() throws IOException {
    container = Files.createDirectories(root.resolve("userlogs/" + JOB + "/" + CONTAINER));
    cluster.placer.owners.put(JOB, "ann");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TFile", "TFile gz", "IFile", "IFile gz"})
  void damagedFileIsReadOrRefusedWithLittleMemory(String format) throws Exception {
    Files.writeString(
        container.resolve("syslog"), "2024-02-29 13:04:05,678 INFO a.B: c\n".repeat(5));
    Files.writeString(container.resolve("launch_container.sh"), "exec java\n");
    Path file = upload(format);
    byte[] whole = Files.readAllBytes(file);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Random random = new Random(Long.getLong("seed", 1));
    int rounds = Integer.getInteger("rounds", 400);

    int refused = 0;
    for (int round = 0; round < rounds; round++) {
      Files.write(file, damaged(whole, random));
      long before = threads.getCurrentThreadAllocatedBytes();
      Throwable failure = catchThrowable(() -> Uploads.harvest(cluster, file, 0, 0));
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100 << 20);
      if (failure != null) {
        assertThat(failure).isInstanceOf(IOException.class);
        refused++;
      }
    }

    assertThat(refused).isBetween(rounds / 4, rounds - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TFile gz", "IFile gz"})
  void compressedLogInACompressedFileIsGivenUpWhenItsTimeIsUsed(String format) throws Exception {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(member)) {
      out.write("\n".repeat(10 << 20).getBytes(UTF_8));
    }
    // Ten gigabytes of text, which take some kilobytes of the aggregated file.
    Files.writeString(
        container.resolve("stdout.gz"), member.toString(ISO_8859_1).repeat(1000), ISO_8859_1);
    Path file = upload(format);
    long[] cpuNanos = {0};
    AggregatedLogReader reader =
        new AggregatedLogReader(
            HADOOP, cluster.sender(), () -> cpuNanos[0] += Duration.ofMillis(100).toNanos());
    var job = new AggregatedLogReader.Job(JOB, cluster.placer, stream -> 0, false, false);

    assertThatIOException()
        .isThrownBy(() -> reader.read(Uploads.statusOf(file), 0, job))
        .isInstanceOf(AggregatedLogReader.TooCostlyException.class)
        .withMessageContaining("'logloom import' has no such limit");
  }

  @Test
  void indexWhoseKeyTakesForEverToHashIsRefused() throws IOException {
    List<Object> key = new ArrayList<>();
    Map<Object, String> map = new HashMap<>(Map.of(key, ""));
    List<Object> parts = new ArrayList<>(List.of(new ArrayList<>()));
    for (int level = 0; level < 100; level++) {
      parts.add(new ArrayList<>(Collections.nCopies(2, parts.get(level))));
    }
    key.add(parts.get(100));
    parts.add(map);

    assertIndexIsRefused(new ArrayList<>(parts), "damaged");
  }

  @Test
  void indexThatListsOneFileBillionsOfTimesIsRefused() throws IOException {
    IndexedFileLogMeta log = new IndexedFileLogMeta();
    log.setFileName("stdout");
    IndexedPerAggregationLogMeta upload = new IndexedPerAggregationLogMeta();
    upload.addContainerLogMeta(CONTAINER, new ArrayList<>(Collections.nCopies(50_000, log)));
    IndexedLogsMeta index = new IndexedLogsMeta();
    index.setCompressName("none");
    Collections.nCopies(50_000, upload).forEach(index::addLogMeta);

    assertIndexIsRefused(index, "lists over 500,000 files");
  }

  private void assertIndexIsRefused(Serializable index, String reason) throws IOException {
    ByteArrayOutputStream serialized = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(serialized)) {
      out.writeObject(index);
    }
    Path file = container.resolveSibling("node7_8041");
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
      out.write(AggregatedFormats.signatureOf(JOB));
      serialized.writeTo(out);
      out.writeInt(serialized.size());
      out.write(AggregatedFormats.signatureOf(JOB));
    }

    assertThatIOException()
        .isThrownBy(() -> Uploads.harvest(cluster, file, 0, 0))
        .withMessageContaining(reason);
  }

  private static byte[] damaged(byte[] whole, Random random) {
    int kind = random.nextInt(4);
    byte[] bytes =
        Arrays.copyOf(whole, kind == 0 ? random.nextInt(whole.length) + 1 : whole.length);
    byte[] patch =
        kind < 2
            ? new byte[] {(byte) random.nextInt(256)}
            : HexFormat.of().parseHex(EXTREMES.get(random.nextInt(EXTREMES.size())));
    // The indexes are at the end.
    int at = bytes.length - 1 - random.nextInt(Math.min(bytes.length, kind == 3 ? 200 : 2000));
    System.arraycopy(patch, 0, bytes, at, Math.min(patch.length, bytes.length - at));
    return bytes;
  }

  private Path upload(String format) throws Exception {
    return new Uploads(container.getParent(), root.resolve("remote"), format, false).upload();
  }
}
