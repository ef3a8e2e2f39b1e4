package io.logloom.store.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import io.logloom.store.TeamAcls;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One contract for HDFS and the local disk. */
class StorageTest {
  @TempDir static Path directory;
  private static MiniDFSCluster hdfs;

  @BeforeAll
  static void start() throws IOException {
    hdfs =
        new MiniDFSCluster.Builder(new Configuration(), directory.resolve("hdfs").toFile()).build();
  }

  @AfterAll
  static void stop() {
    hdfs.shutdown();
  }

  @Test
  void aclsLetATeamReadItsOwnNamespaceUntilItLosesThem() throws Exception {
    String root = rootOf("hdfs", "acls");
    String own = "day=2027-01-31/namespace=a%20b/p0-1-1-00000000-a.parquet";
    String later = "day=2027-01-31/namespace=a%20b/p0-1-2-00000000-a.parquet";
    List<String> others =
        List.of(
            "day=2027-01-31/namespace=c/p0-1-3-00000000-c.parquet",
            "day=2027-01-31/namespace=a%20b/notes",
            "_logloom/0/x");
    TeamAcls.Readers nobody = new TeamAcls.Readers(Set.of(), Set.of());
    Function<String, TeamAcls.Readers> team =
        namespace ->
            namespace.equals("a b") ? new TeamAcls.Readers(Set.of(), Set.of("team")) : nobody;
    try (Storage storage = open(root, Map.of());
        Storage member =
            UserGroupInformation.createUserForTesting("member", new String[] {"team"})
                .doAs((PrivilegedExceptionAction<Storage>) () -> open(root, Map.of()))) {
      for (String path : Iterables.concat(others, List.of(own))) {
        write(storage, path);
      }
      TeamAcls acls = new TeamAcls(storage);
      assertThatThrownBy(() -> member.readAll(own))
          .hasCauseInstanceOf(AccessControlException.class);

      acls.apply(team);
      write(storage, later);
      acls.apply(team);
      assertThat(member.readAll(own)).isNotEmpty();
      assertThat(member.readAll(later)).isNotEmpty();
      others.forEach(
          path ->
              assertThatThrownBy(() -> member.readAll(path))
                  .hasCauseInstanceOf(AccessControlException.class));

      acls.apply(namespace -> nobody);
      assertThatThrownBy(() -> member.readAll(own))
          .hasCauseInstanceOf(AccessControlException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hdfs", "file"})
  void filesAreWrittenOnceAndMovedAndDeletedRepeatably(String scheme) throws IOException {
    try (Storage storage = open(rootOf(scheme, "contract"), Map.of())) {
      write(storage, "a/one");
      assertThatThrownBy(() -> write(storage, "a/one")).isInstanceOf(IOException.class);
      assertThat(storage.read("a/one", 2, 3)).asString().isEqualTo("one");
      assertThatThrownBy(() -> storage.read("a/one", 2, 4)).isInstanceOf(EOFException.class);

      for (int attempt = 0; attempt < 2; attempt++) {
        storage.move("a/one", "day=1/namespace=a%3Ab/two");
        storage.delete("a");
        storage.delete("day=1");
      }

      assertThat(storage.readAll("day=1/namespace=a%3Ab/two")).asString().isEqualTo("a/one");
      assertThatThrownBy(() -> storage.readAll("a/one")).isInstanceOf(FileNotFoundException.class);
      assertThat(storage.list("")).extracting(Storage.Entry::name).containsExactly("day=1");
      assertThat(storage.list("a")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "hdfs,,,rwx------,rw-------",
    "file,,,rwx------,rw-------",
    "hdfs,770,660,rwxrwx---,rw-rw----",
    "file,770,660,rwxrwx---,rw-rw----"
  })
  void everyLevelHasThePermissionsWhateverTheUmask(
      String scheme, String directories, String files, String directoryMode, String fileMode)
      throws IOException {
    String root = rootOf(scheme, "modes" + directories + "/logs");
    Map<String, String> given =
        directories == null
            ? Map.of()
            : Map.of(
                StoreSettings.DIRECTORY_PERMISSIONS.key(),
                directories,
                StoreSettings.FILE_PERMISSIONS.key(),
                files);
    try (Storage storage = open(root, given)) {
      write(storage, "a/b/file");
      storage.move("a/b/file", "c/d/file");
    }

    FileSystem fileSystem = FileSystem.get(URI.create(root), new Configuration());
    for (String path : List.of("", "/a", "/a/b", "/c", "/c/d", "/c/d/file")) {
      assertThat(
              fileSystem.getFileStatus(new org.apache.hadoop.fs.Path(root + path)).getPermission())
          .as(path)
          .hasToString(path.endsWith("file") ? fileMode : directoryMode);
    }
  }

  @Test
  void aWriteOverQuotaFailsWithThatCauseAndLeavesNoFile() throws IOException {
    try (Storage storage = open(rootOf("hdfs", "quota"), Map.of())) {
      write(storage, "first");
      hdfs.getFileSystem()
          .setQuota(new org.apache.hadoop.fs.Path("/quota"), HdfsConstants.QUOTA_DONT_SET, 1);

      for (int size : List.of(1, 20 << 20)) {
        assertThatThrownBy(
                () -> {
                  try (OutputStream out = storage.create("second")) {
                    out.write(new byte[size]);
                  }
                })
            .isInstanceOf(IOException.class)
            .hasMessageContaining("quota");
      }

      assertThat(storage.list("")).extracting(Storage.Entry::name).containsExactly("first");
    }
  }

  @Test
  @Timeout(60)
  void aCorruptBlockMakesItsFileUnreadableButNotLost() throws IOException {
    try (Storage storage = open(rootOf("hdfs", "corrupt"), Map.of())) {
      write(storage, "file");

      hdfs.corruptBlockOnDataNodes(
          hdfs.getFileSystem().getClient().getLocatedBlocks("/corrupt/file", 0).get(0).getBlock());

      // The retries of each would take longer than the test may.
      for (int read = 0; read < 100; read++) {
        assertThatThrownBy(() -> storage.read("file", 0, 4))
            .isExactlyInstanceOf(UnreadableFileException.class)
            .hasMessageContaining("no good replica");
      }
    }
  }

  private static String rootOf(String scheme, String name) {
    return (scheme.equals("hdfs") ? hdfs.getURI() : "file:" + directory) + "/" + name;
  }

  private static Storage open(String root, Map<String, String> more) throws IOException {
    Map<String, String> given = new HashMap<>(more);
    given.put(StoreSettings.ROOT.key(), root);
    return Storage.open(Settings.of(given), new Configuration());
  }

  private static void write(Storage storage, String path) throws IOException {
    try (OutputStream out = storage.create(path)) {
      out.write(path.getBytes(UTF_8));
    }
  }
}
