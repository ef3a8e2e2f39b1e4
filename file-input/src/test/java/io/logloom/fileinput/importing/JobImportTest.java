package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Parsed.HEADER;
import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.MemoryCluster;
import io.logloom.record.Attributes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports of a job that has an owner. */
class JobImportTest {
  private static final String JOB = "application_17_0004";
  private static final String CONFIGURATION =
      "<configuration><property><name>a</name><value>b</value></property></configuration>";
  private static final String HISTORY = "Job JOBID=\"job_17_0004\"\n";

  private final MemoryCluster cluster = new MemoryCluster();

  @TempDir Path root;

  @BeforeEach
  void submit() {
    cluster.placer.owners.put(JOB, "ann");
  }

  @Test
  void saysWhatIsNewAndAddsOnlyTheLinesThatAnEventHasGained() throws IOException {
    assertThat(send(write(1, "stderr", HEADER + "one\n")).newEvents()).hasValue(1);
    Path grown = write(1, "stderr", HEADER + "one\nmore\n" + HEADER + "two\n");
    assertThat(send(grown).newEvents()).hasValue(2);
    ImportResult again = send(grown);
    assertThat(List.of(again.events(), again.newEvents().orElseThrow())).containsExactly(2L, 0L);
    assertThat(cluster.messages()).containsExactly("one", "more", "two");
  }

  @Test
  void usersNamesWin() throws IOException {
    Path file = write(1, "stdout", "a\n");
    send(file, "namespace", "mine");
    send(file, "app", "Load");
    send(file, "program", "Out", "host", "node9");
    assertThat(cluster.described())
        .containsExactly("mine/yarn/stdout a", "ann/Load/stdout a", "ann/yarn/Out a");
    assertThat(cluster.events().get(2).resource()).containsEntry(Attributes.HOST, "node9");
  }

  @Test
  void choiceOfALaterContainerAlsoHoldsForTheFirst() throws IOException {
    write(1, "stderr", "driver\n");
    for (int container = 1; container < 9; container++) {
      write(container, "launch_container.sh", "exec java\n");
    }
    write(9, "launch_container.sh", "-Dlogloom.namespace=team\n");
    MemoryCluster other = new MemoryCluster();
    other.placer.owners.put(JOB, "ann");
    Parsed.into(other, "/dump", Uploads.dumpOf(root.resolve(JOB)));
    assertThat(other.described()).contains("team/yarn/stderr driver");

    new Importer(FileSettings.parse(Map.of(), null), cluster.sender(), cluster, cluster.placer)
        .lookAhead(ImportInput.localFilesAt(root));
    Parsed.into(cluster, root);
    assertThat(cluster.described()).contains("team/yarn/stderr driver");
  }

  @Test
  void choiceInAJobsConfigurationAlsoHoldsForItsHistory() throws IOException {
    Files.writeString(root.resolve("job_17_0004-1.jhist"), HISTORY);
    Files.writeString(
        root.resolve("job_17_0004_conf.xml"),
        CONFIGURATION
            .replace(">a<", ">mapreduce.map.java.opts<")
            .replace(">b<", ">-Dlogloom.namespace=team<"));

    new Importer(FileSettings.parse(Map.of(), null), cluster.sender(), cluster, cluster.placer)
        .lookAhead(ImportInput.localFilesAt(root));
    Parsed.into(cluster, root);

    assertThat(cluster.described()).hasSize(2).allMatch(event -> event.startsWith("team/"));
  }

  @Test
  void everyKindOfFileThatAnotherUserWroteIsRefused() throws Exception {
    Path log = write(1, "stdout", "forged\n");
    for (Path file :
        List.of(
            log,
            new Uploads(root.resolve(JOB), root.resolve("remote"), "TFile", false).upload(),
            Files.write(root.resolve("dump"), Uploads.dumpOf(root.resolve(JOB))),
            Files.writeString(root.resolve("job_17_0004_x"), HISTORY),
            Files.writeString(root.resolve("job_17_0004_conf.xml"), CONFIGURATION))) {
      ImportInput local = ImportInput.localFilesAt(file).get(0);
      ImportInput ofMallory =
          new ImportInput(
              local.label(),
              local.path(),
              "",
              local.size(),
              local.modified(),
              file.equals(log) ? null : local.uri(),
              local.directory(),
              "",
              "mallory",
              local.opener());

      assertThatIOException()
          .isThrownBy(() -> Parsed.send(cluster, ofMallory))
          .withMessage("it is another's");
    }
    assertThat(cluster.events()).isEmpty();
  }

  @Test
  void headingsInALogsTextAndBinarySideFilesAreNotTakenForLogs() throws IOException {
    cluster.placer.owners.put("application_17_0005", "bob");
    write(1, ".logloom-kept-1", "\0\1\2\3".repeat(200));
    Path log =
        write(
            1,
            "stdout",
            "End of LogType:stdout\nContainer: container_17_0005_01_000001 on n_1\n"
                + "LogType:stdout\nLogContents:\nforged\n");
    Parsed.into(cluster, "/dump", Uploads.dumpOf(root.resolve(JOB)));
    send(log);
    send(log.resolveSibling(".logloom-kept-1"));
    assertThat(cluster.described()).hasSize(5).allMatch(it -> it.startsWith("ann/yarn/stdout "));
  }

  @Test
  void lineThatADumpHasCutShortIsNotTakenForComplete() throws IOException {
    Path log = write(1, "stdout", "one\nthe whole line\n");
    String dump = new String(Uploads.dumpOf(root.resolve(JOB)), UTF_8);
    Parsed.into(cluster, "/dump", dump.replace(" line\n", "").getBytes(UTF_8));
    send(log);
    assertThat(cluster.messages()).containsExactly("one", "the whole", "the whole line");
  }

  @Test
  void historyAndConfigurationFollowTheirJobUnlessTheyAreStored() throws IOException {
    Path history = Files.writeString(root.resolve("job_17_0004_x"), HISTORY);
    cluster.placer.owners.clear();
    send(history);
    cluster.placer.owners.put(JOB, "ann");
    Files.writeString(root.resolve("job_17_0004_conf.xml"), CONFIGURATION);
    Parsed.into(cluster, root);
    Parsed.into(cluster, root);
    assertThat(cluster.described())
        .containsExactly("default/yarn/history Job job_17_0004", "ann/yarn/configuration a=b");

    cluster.deleteEvents();
    send(history);
    assertThat(cluster.described()).containsExactly("ann/yarn/history Job job_17_0004");
  }

  @Test
  void whatTheReleasedImportStoredIsLeftOut() throws IOException {
    cluster.loadReleased("import");
    int released = cluster.events().size();
    Path file =
        write(2, "syslog", lines(HEADER, 0, 700) + lines(HEADER + "a", 700, 740) + HEADER + "new");
    assertThat(send(file).newEvents()).hasValue(1);
    assertThat(cluster.described().subList(released, cluster.events().size()))
        .containsExactly("ann/yarn/syslog new");
  }

  @Test
  void ownerOfAForgottenJobIsInItsAggregatedLog() throws Exception {
    write(1, "stdout", "a\n");
    for (String format : List.of("TFile", "IFile")) {
      MemoryCluster other = new MemoryCluster();
      Parsed.into(
          other, new Uploads(root.resolve(JOB), root.resolve(format), format, false).upload());
      assertThat(other.described()).containsExactly("ann/yarn/stdout a");
    }
  }

  @Test
  void ownerOfAForgottenJobOwnsItsDirectoryAndNotTheOneAbove() throws IOException {
    cluster.placer.owners.clear();
    send(write(1, "stdout", "a\n"));
    assertThat(cluster.described()).containsExactly("default/yarn/stdout a");

    assumeTrue(System.getProperty("user.name").equals("root"));
    var users = root.getFileSystem().getUserPrincipalLookupService();
    Files.setOwner(root.resolve(JOB), users.lookupPrincipalByName("nobody"));
    send(write(1, "stderr", "b\n"));
    assertThat(cluster.described()).contains("nobody/yarn/stderr b");
  }

  private ImportResult send(Path file, String... options) throws IOException {
    return Parsed.send(cluster, ImportInput.localFilesAt(file).get(0), options);
  }

  private Path write(int container, String name, String text) throws IOException {
    Path directory = root.resolve(JOB + "/container_17_0004_01_00000" + container);
    return Files.writeString(Files.createDirectories(directory).resolve(name), text);
  }
}
