package io.logloom.store.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.qjournal.MiniQJMHACluster;
import org.apache.hadoop.hdfs.server.common.DataNodeLockManager.LockLevel;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.ha.HATestUtil;
import org.apache.hadoop.hdfs.server.namenode.ha.ObserverReadProxyProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each test uses so many files that it would not end in time if every one had to wait. */
@Tag("slow")
@Timeout(60)
class HdfsFaultsTest {
  private static final int FILES = 100;
  @TempDir static Path directory;
  private static MiniDFSCluster hdfs;

  @BeforeAll
  static void start() throws IOException {
    Configuration servers = new Configuration();
    servers.setInt("dfs.client.socket-timeout", 5_000);
    servers.setBoolean("dfs.namenode.redundancy.considerLoad", false);
    hdfs =
        new MiniDFSCluster.Builder(servers, directory.resolve("hdfs").toFile())
            .numDataNodes(3)
            .build();
  }

  @AfterAll
  static void stop() {
    hdfs.shutdown();
  }

  @Test
  void writesLeaveOutASilentDataNodeUntilItAnswers() throws Exception {
    DataNode node = hdfs.getDataNodes().get(1);
    try (Storage storage = open(hdfs.getURI() + "/writes", new Configuration())) {
      try (Closeable silence = silence(node)) {
        for (int file = 0; file < FILES; file++) {
          write(storage, "file" + file);
          assertThat(storage.readAll("file" + file)).asString().isEqualTo("file" + file);
        }
        assertThat(replicasOf("/writes/file0")).doesNotContain(node.getXferPort());
      }
      int file = FILES;
      do {
        write(storage, "file" + ++file);
      } while (!replicasOf("/writes/file" + file).contains(node.getXferPort()));
    }
  }

  @Test
  void aLargeFileFailsOnceAndNamesTheSilentDataNode() throws Exception {
    DataNode node = hdfs.getDataNodes().get(2);
    byte[] large = new byte[2 << 20];
    try (Storage storage = open(hdfs.getURI() + "/large", new Configuration());
        Closeable silence = silence(node)) {
      assertThatThrownBy(() -> write(storage, "file", large))
          .hasMessageEndingWith(node.getXferPort() + " does not answer");
      assertThat(storage.list("")).isEmpty();

      write(storage, "file", large);

      assertThat(storage.readAll("file")).isEqualTo(large);
    }
  }

  @Test
  void readsTryASilentDataNodeLast() throws Exception {
    try (Storage storage = open(hdfs.getURI() + "/reads", new Configuration())) {
      write(storage, "file");
      try (Closeable silence = silence(hdfs.getDataNodes().get(0))) {
        for (int read = 0; read < 3 * FILES; read++) {
          assertThat(storage.read("file", 1, 3)).asString().isEqualTo("ile");
          assertThat(storage.readAll("file")).asString().isEqualTo("file");
        }
      }
    }
  }

  @Test
  @Tag("long")
  void filesThatAreOpenAlreadyTryASilentDataNodeLastToo() throws Exception {
    try (Storage storage = open(hdfs.getURI() + "/open", new Configuration())) {
      for (int file = 0; file < FILES; file++) {
        write(storage, "file" + file);
        storage.read("file" + file, 0, 1);
      }

      try (Closeable silence = silence(hdfs.getDataNodes().get(0))) {
        for (int file = 0; file < FILES; file++) {
          assertThat(storage.read("file" + file, 1, 3)).asString().isEqualTo("ile");
        }
      }
    }
  }

  @Test
  @Tag("long")
  void aDataNodeWhoseDiskHangsIsWaitedForOnce() throws Exception {
    Configuration client = new Configuration();
    client.setInt("dfs.client.socket-timeout", 5_000);
    client.set("dfs.client.block.write.replace-datanode-on-failure.policy", "NEVER");
    DataNode node = hdfs.getDataNodes().get(0);
    String pool = hdfs.getNamesystem().getBlockPoolId();
    try (Storage storage = open(hdfs.getURI() + "/disk", client);
        AutoCloseable hung = node.getDataSetLockManager().writeLock(LockLevel.BLOCK_POOl, pool)) {
      for (int file = 0; file < FILES; file++) {
        write(storage, "file" + file);
      }
      assertThat(storage.list("")).hasSize(FILES);
    }
  }

  @Test
  void aNameNodeThatHangsUpDoesNotPassForAShortFile() throws IOException {
    try (ServerSocket nameNode = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        Storage storage =
            open("hdfs://127.0.0.1:" + nameNode.getLocalPort() + "/", new Configuration())) {
      new Thread(() -> hangUpOnAll(nameNode)).start();

      assertThatThrownBy(() -> storage.read("file", 0, 1))
          .isExactlyInstanceOf(IOException.class)
          .hasCauseInstanceOf(EOFException.class);
    }
  }

  @Test
  @Tag("long")
  void anObserverThatLagsHidesNoFile() throws Exception {
    Configuration hadoop = new Configuration();
    hadoop.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, directory.resolve("observed").toString());
    hadoop.setBoolean("dfs.namenode.state.context.enabled", true);
    hadoop.setBoolean("dfs.ha.tail-edits.in-progress", true);
    hadoop.set("dfs.ha.tail-edits.period", "500ms");
    MiniQJMHACluster.Builder builder = new MiniQJMHACluster.Builder(hadoop);
    builder.getDfsBuilder().numDataNodes(1);
    try (MiniQJMHACluster cluster = builder.build()) {
      MiniDFSCluster observed = cluster.getDfsCluster();
      observed.transitionToActive(0);
      observed.transitionToObserver(1);
      Configuration client = new Configuration();
      HATestUtil.setFailoverConfigurations(
          client,
          "observed",
          List.of(
              observed.getNameNode(0).getNameNodeAddress(),
              observed.getNameNode(1).getNameNodeAddress()),
          ObserverReadProxyProvider.class);
      try (Storage first = open("hdfs://observed/logs", client);
          Storage second = open("hdfs://observed/logs", client)) {
        assertThat(second.list("")).isEmpty();

        write(first, "read");
        assertThat(second.readAll("read")).asString().isEqualTo("read");
        write(first, "staged");
        second.move("staged", "sealed");
        assertThat(first.readAll("sealed")).asString().isEqualTo("staged");
      }
    }
  }

  /** The node goes on accepting connections, and each then waits for this lock. */
  private static Closeable silence(DataNode node) throws IllegalAccessException {
    Lock lock = (Lock) FieldUtils.readField(node.getXferServer(), "lock", true);
    lock.lock();
    return lock::unlock;
  }

  private static void hangUpOnAll(ServerSocket server) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        client.shutdownOutput();
        client.getInputStream().readAllBytes();
      } catch (IOException e) {
        // The test is over.
      }
    }
  }

  private static List<Integer> replicasOf(String path) throws IOException {
    return Stream.of(
            hdfs.getFileSystem().getClient().getLocatedBlocks(path, 0).get(0).getLocations())
        .map(DatanodeID::getXferPort)
        .toList();
  }

  private static Storage open(String root, Configuration hadoop) throws IOException {
    // Otherwise a read could use a connection that is older than the silence.
    hadoop.setInt("dfs.client.socketcache.capacity", 0);
    return Storage.open(root, hadoop, new FsPermission("700"), new FsPermission("600"));
  }

  private static void write(Storage storage, String path) throws IOException {
    write(storage, path, path.getBytes(UTF_8));
  }

  private static void write(Storage storage, String path, byte[] bytes) throws IOException {
    try (OutputStream out = storage.create(path)) {
      out.write(bytes);
    }
  }
}
