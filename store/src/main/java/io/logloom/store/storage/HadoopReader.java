package io.logloom.store.storage;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.logloom.core.PeriodicTask;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.CryptoInputStream;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.hdfs.CannotObtainBlockLengthException;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DFSInputStream;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/**
 * Reads files in HDFS, and tells a fault of one file from a fault of the cluster. It has a client
 * of its own, because one timeout governs both reads and {@linkplain HadoopOutput writes}.
 */
final class HadoopReader implements Closeable {
  /** How long one replica may keep a read waiting. HDFS's default is a minute. */
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(5);

  private static final int MAX_UNREADABLE = 1_000;

  private interface Reading {
    byte[] from(FSDataInputStream in) throws IOException;
  }

  private final Cache<String, Boolean> unreadable =
      CacheBuilder.newBuilder().maximumSize(MAX_UNREADABLE).build();
  private final OpenFiles<FSDataInputStream> openFiles =
      new OpenFiles<>(this::open, Ticker.systemTicker());
  private final PeriodicTask idleCheck;
  private final FileSystem fileSystem;
  private final List<DFSClient> clients;
  private final Path root;
  private final DataNodes dataNodes;

  HadoopReader(Path root, Configuration hadoop, DataNodes dataNodes) throws IOException {
    this.fileSystem = FileSystem.newInstance(root.toUri(), impatient(hadoop));
    this.clients = dataNodes.steer(fileSystem);
    this.root = root;
    this.dataNodes = dataNodes;
    // A stream tries a block's replicas in the order that they had when it was opened.
    dataNodes.onAvoidance(openFiles::forgetAll);
    this.idleCheck =
        new PeriodicTask("close old HDFS streams", openFiles::closeExpired)
            .every(OpenFiles.LIFETIME);
  }

  byte[] read(String path, long offset, int length) throws IOException {
    Reading range =
        in -> {
          byte[] bytes = new byte[length];
          in.readFully(offset, bytes);
          return bytes;
        };
    try {
      return namingFaults(path, () -> fromOpenFile(path, range));
    } catch (EOFException e) {
      // A NameNode that drops the connection gives one too, so the file's length has to confirm it.
      throw endsBefore(path, offset + length) ? e : new IOException(e.getMessage(), e);
    }
  }

  byte[] readAll(String path) throws IOException {
    return namingFaults(
        path,
        () -> {
          try (FSDataInputStream in = open(path)) {
            return from(path, in, InputStream::readAllBytes);
          }
        });
  }

  void forget(String path) {
    openFiles.forget(path);
  }

  void forgetAll() {
    openFiles.forgetAll();
  }

  @Override
  public void close() throws IOException {
    idleCheck.close();
    openFiles.forgetAll();
    fileSystem.close();
  }

  private static Configuration impatient(Configuration hadoop) {
    Configuration own = new Configuration(hadoop);
    own.setLong(HdfsClientConfigKeys.DFS_CLIENT_SOCKET_TIMEOUT_KEY, READ_TIMEOUT.toMillis());
    // Each idle connection to a silent node would be waited for in turn.
    own.setInt(HdfsClientConfigKeys.DFS_CLIENT_CACHED_CONN_RETRY_KEY, 1);
    // Otherwise each read parses its DataNode's address as a URI.
    own.setBoolean(HdfsClientConfigKeys.Read.URI_CACHE_KEY, true);
    // Clients of one context share connections, and with them their timeouts.
    own.set(HdfsClientConfigKeys.DFS_CLIENT_CONTEXT, "logloom-reads");
    return own;
  }

  /** A kept stream may fail where a new one does not, as when its file has been replaced. */
  private byte[] fromOpenFile(String path, Reading reading) throws IOException {
    OpenFiles.Use<FSDataInputStream> file = openFiles.use(path);
    if (!(file.stream() instanceof HdfsDataInputStream)) {
      // That of an object store, say, would hold on to a connection from a small pool.
      openFiles.forget(path);
    }
    try {
      return from(path, file, reading);
    } catch (IOException e) {
      // For a missing block, HDFS's client has asked the NameNode again by itself.
      if (file.isFirst()
          || e instanceof BlockMissingException
          || e instanceof InterruptedIOException) {
        throw e;
      }
      return from(path, openFiles.open(path), reading);
    }
  }

  private byte[] from(String path, OpenFiles.Use<FSDataInputStream> file, Reading reading)
      throws IOException {
    try (file) {
      return from(path, file.stream(), reading);
    } catch (IOException e) {
      openFiles.forget(path);
      throw e;
    }
  }

  private byte[] from(String path, FSDataInputStream in, Reading reading) throws IOException {
    return in instanceof HdfsDataInputStream hdfs
        ? fromDataNodes(path, hdfs, reading)
        : reading.from(in);
  }

  private FSDataInputStream open(String path) throws IOException {
    return fileSystem.open(new Path(root, path));
  }

  private byte[] namingFaults(String path, IOSupplier<byte[]> read) throws IOException {
    try {
      return read.get();
    } catch (BlockMissingException | ChecksumException | CannotObtainBlockLengthException e) {
      unreadable.put(path, true);
      throw new UnreadableFileException(path + " has a block with no good replica in HDFS", e);
    } catch (AccessControlException e) {
      // Without that cause it is a failed login, which is not about this file.
      throw e.getCause() instanceof RemoteException
          ? new UnreadableFileException(path + " may not be read: " + firstLineOf(e), e)
          : e;
    }
  }

  private byte[] fromDataNodes(String path, HdfsDataInputStream in, Reading reading)
      throws IOException {
    refuseIfHopeless(path, in);
    Stopwatch waited = Stopwatch.createStarted();
    try {
      return reading.from(in);
    } catch (BlockMissingException e) {
      dataNodes.findSilent(
          in.getAllBlocks().stream().flatMap(block -> Stream.of(block.getLocations())).toList());
      throw e;
    } finally {
      if (waited.elapsed().compareTo(READ_TIMEOUT) >= 0) {
        dataNodes.avoid(failedNodes(in));
      }
    }
  }

  /** Spares every later read the seconds of retries that the first has been through. */
  private void refuseIfHopeless(String path, HdfsDataInputStream in) throws IOException {
    boolean failedBefore = unreadable.getIfPresent(path) != null;
    if ((failedBefore || dataNodes.anySilent()) && in.getVisibleLength() > 0) {
      List<LocatedBlock> blocks = in.getAllBlocks();
      if (blocks.stream()
          .allMatch(
              block ->
                  (block.isCorrupt() || block.getLocations().length == 0)
                      ? failedBefore
                      : Stream.of(block.getLocations()).allMatch(dataNodes::isSilent))) {
        throw new BlockMissingException(path, "No DataNode that answers has it", 0);
      }
    }
  }

  private List<DatanodeInfo> failedNodes(HdfsDataInputStream in) {
    InputStream plain =
        in.getWrappedStream() instanceof CryptoInputStream decrypting
            ? decrypting.getWrappedStream()
            : in.getWrappedStream();
    return !clients.isEmpty() && plain instanceof DFSInputStream hdfs
        ? List.copyOf(clients.get(0).getDeadNodes(hdfs).keySet())
        : List.of();
  }

  private boolean endsBefore(String path, long end) throws IOException {
    try {
      return fileSystem.getFileStatus(new Path(root, path)).getLen() < end;
    } catch (EOFException e) {
      return false;
    }
  }

  private static String firstLineOf(IOException e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }
}
