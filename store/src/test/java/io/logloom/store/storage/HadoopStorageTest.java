package io.logloom.store.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import io.logloom.store.Store;
import io.logloom.store.TeamAcls;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSTestUtil;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.Block;
import org.apache.hadoop.hdfs.protocol.ExtendedBlock;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HadoopStorageTest extends StorageContract {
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
    String root = rootOf("acls");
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

  @Test
  void aWriteOverQuotaFailsWithThatCauseAndLeavesNoFile() throws IOException {
    try (Storage storage = open(rootOf("quota"), Map.of())) {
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
    try (Storage storage = open(rootOf("corrupt"), Map.of())) {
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

  @Test
  void anOpenFileOutlivesItsNameButAnUncachedStoreMissesIt() throws IOException {
    try (Storage storage = open(rootOf("moved"), Map.of());
        Storage other = open(rootOf("moved"), Map.of())) {
      write(storage, "file");
      assertThat(storage.read("file", 0, 2)).asString().isEqualTo("fi");

      other.move("file", "elsewhere");
      assertThat(storage.read("file", 2, 2)).asString().isEqualTo("le");

      Storage uncached = new Store(storage).uncached().storage();
      assertThatThrownBy(() -> uncached.read("file", 2, 2))
          .isInstanceOf(FileNotFoundException.class);
    }
  }

  @Test
  void aStreamOfAnotherFileSystemIsNotKept(@TempDir Path local) throws IOException {
    FsPermission all = FsPermission.getDirDefault();
    var root = new org.apache.hadoop.fs.Path(local.toUri());
    Configuration raw = new Configuration();
    raw.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    try (Storage storage = new HadoopStorage(root, raw, all, all)) {
      Path file = Files.writeString(local.resolve("file"), "file");
      assertThat(storage.read("file", 0, 2)).asString().isEqualTo("fi");

      Files.delete(file);
      assertThatThrownBy(() -> storage.read("file", 2, 2))
          .isInstanceOf(FileNotFoundException.class);
    }
  }

  @Test
  void anOpenFileWhoseBlockHasGoneIsOpenedAgain() throws IOException {
    try (Storage storage = open(rootOf("gone"), Map.of());
        Storage other = open(rootOf("gone"), Map.of())) {
      for (String file : List.of("deleted", "restored")) {
        write(storage, file);
        storage.read(file, 0, 1);
        ExtendedBlock block =
            DFSTestUtil.getFirstBlock(
                hdfs.getFileSystem(), new org.apache.hadoop.fs.Path("/gone", file));
        hdfs.getDataNodes()
            .get(0)
            .getFSDataset()
            .invalidate(block.getBlockPoolId(), new Block[] {block.getLocalBlock()});
        other.delete(file);
        await().until(() -> !hdfs.getDataNodes().get(0).getFSDataset().contains(block));
      }
      write(other, "restored");

      assertThat(storage.read("restored", 0, 4)).asString().isEqualTo("rest");
      assertThatThrownBy(() -> storage.read("deleted", 0, 4))
          .isInstanceOf(FileNotFoundException.class);
    }
  }

  @Override
  String rootOf(String name) {
    return hdfs.getURI() + "/" + name;
  }
}
