package io.logloom.store.storage;

import static java.util.Comparator.comparing;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ObjectArrays;
import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javax.net.SocketFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.apache.hadoop.hdfs.protocol.ClientProtocol;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.net.NetUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers the DataNodes that have kept a read or a write waiting, and steers HDFS's client away
 * from them. By itself the client forgets them with each file, while the NameNode goes on offering
 * them for ten minutes, or for as long as they send heartbeats. Safe for many threads.
 */
final class DataNodes {
  /** How long a DataNode has to answer a probe. */
  static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);

  private static final Logger LOG = LoggerFactory.getLogger(DataNodes.class);
  private static final Duration AVOIDANCE = Duration.ofMinutes(10);
  private static final int MAX_OPEN_FILES = 256;

  /** The place of the excluded nodes among the arguments of {@link ClientProtocol#addBlock}. */
  private static final int EXCLUDED_ARGUMENT = 3;

  private enum Fault {
    /** It fails a probe, and is avoided until it passes one. */
    SILENT,
    /** It passes a probe, as with a hung disk, so nothing tells when it has recovered. */
    STALLED
  }

  private final Cache<DatanodeInfo, Fault> avoided =
      CacheBuilder.newBuilder().expireAfterWrite(AVOIDANCE).build();

  /** By file name. An output stream cannot be asked: it is locked while it waits. */
  private final Cache<String, List<DatanodeInfo>> pipelines =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MAX_OPEN_FILES).build();

  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final SocketFactory sockets;
  private final boolean byHostName;
  private final Executor background;

  DataNodes(Configuration hadoop, Executor background) {
    this.sockets = NetUtils.getSocketFactory(hadoop, ClientProtocol.class);
    this.byHostName = hadoop.getBoolean(HdfsClientConfigKeys.DFS_CLIENT_USE_DN_HOSTNAME, false);
    this.background = background;
  }

  /** Steers the HDFS clients of a file system or of its mounts, and returns them. */
  List<DFSClient> steer(FileSystem fileSystem) {
    FileSystem[] mounts = fileSystem.getChildFileSystems();
    List<DFSClient> clients =
        (mounts == null ? Stream.of(fileSystem) : Stream.of(mounts))
            .filter(DistributedFileSystem.class::isInstance)
            .map(hdfs -> ((DistributedFileSystem) hdfs).getClient())
            .toList();
    clients.forEach(this::wrapNameNode);
    return clients;
  }

  /** HDFS has no interface for excluding nodes, so the client's NameNode proxy is replaced. */
  private void wrapNameNode(DFSClient client) {
    try {
      Field field = DFSClient.class.getDeclaredField("namenode");
      field.setAccessible(true);
      field.set(
          client, Reflection.newProxy(ClientProtocol.class, new Steering(client.getNamenode())));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the HDFS client that Logloom was built with", e);
    }
  }

  /** The nodes that the NameNode chose for the latest block of a file that is being written. */
  List<DatanodeInfo> pipelineOf(String fileName) {
    return Objects.requireNonNullElse(pipelines.getIfPresent(fileName), List.of());
  }

  /** Probes the nodes, and returns the silent ones, which are avoided from now on. */
  List<DatanodeInfo> findSilent(Collection<? extends DatanodeInfo> nodes) {
    List<DatanodeInfo> silent =
        nodes.stream().map(DatanodeInfo.class::cast).distinct().filter(this::failsProbe).toList();
    for (DatanodeInfo node : silent) {
      if (avoided.asMap().put(node, Fault.SILENT) != Fault.SILENT) {
        LOG.warn("DataNode {} is silent, and is avoided until it answers", node.getXferAddr());
        listeners.forEach(Runnable::run);
        background.execute(() -> awaitAnswer(node));
      }
    }
    return silent;
  }

  /** Avoids nodes that HDFS's client has given up on after a wait. */
  void avoid(Collection<DatanodeInfo> nodes) {
    for (DatanodeInfo node : nodes) {
      if (avoided.asMap().putIfAbsent(node, Fault.STALLED) == null) {
        LOG.warn("DataNode {} has stalled, and is avoided for a while", node.getXferAddr());
        listeners.forEach(Runnable::run);
        background.execute(() -> findSilent(List.of(node)));
      }
    }
  }

  /** Runs the listener whenever another node is avoided. */
  void onAvoidance(Runnable listener) {
    listeners.add(listener);
  }

  boolean isSilent(DatanodeInfo node) {
    return avoided.getIfPresent(node) == Fault.SILENT;
  }

  boolean anySilent() {
    return avoided.asMap().containsValue(Fault.SILENT);
  }

  private void awaitAnswer(DatanodeInfo node) {
    while (isSilent(node) && !Thread.currentThread().isInterrupted()) {
      if (!failsProbe(node)) {
        avoided.invalidate(node);
      }
    }
  }

  /** A DataNode that runs closes a connection on which nothing is going to be asked. */
  private boolean failsProbe(DatanodeInfo node) {
    int millis = (int) PROBE_TIMEOUT.toMillis();
    try (Socket socket = sockets.createSocket()) {
      socket.connect(NetUtils.createSocketAddr(node.getXferAddr(byHostName)), millis);
      socket.setSoTimeout(millis);
      socket.shutdownOutput();
      socket.getInputStream().read();
      return false;
    } catch (IOException e) {
      // A node that refuses keeps nobody waiting.
      return e instanceof SocketTimeoutException;
    }
  }

  /** Keeps avoided nodes out of new pipelines, and puts them last among a block's replicas. */
  private final class Steering extends AbstractInvocationHandler implements Closeable {
    private final ClientProtocol nameNode;

    Steering(ClientProtocol nameNode) {
      this.nameNode = nameNode;
    }

    @Override
    protected @Nullable Object handleInvocation(
        Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
      if (method.getName().equals("addBlock")) {
        LocatedBlock block = (LocatedBlock) addBlock(method, arguments);
        String path = String.valueOf(arguments[0]);
        pipelines.put(path.substring(path.lastIndexOf('/') + 1), List.of(block.getLocations()));
        return block;
      }
      Object result = call(method, arguments);
      if (result instanceof LocatedBlocks blocks && avoided.size() > 0) {
        blocks.getLocatedBlocks().forEach(this::putAvoidedLast);
      }
      return result;
    }

    @Override
    public void close() {
      RPC.stopProxy(nameNode);
    }

    private Object addBlock(Method method, @Nullable Object[] arguments) throws Throwable {
      DatanodeInfo[] excluded = avoided.asMap().keySet().toArray(DatanodeInfo[]::new);
      if (excluded.length > 0) {
        @Nullable Object[] steered = arguments.clone();
        steered[EXCLUDED_ARGUMENT] =
            arguments[EXCLUDED_ARGUMENT] instanceof DatanodeInfo[] failed
                ? ObjectArrays.concat(failed, excluded, DatanodeInfo.class)
                : excluded;
        try {
          return call(method, steered);
        } catch (RemoteException e) {
          // "Too few nodes" has no class of its own.
          if (!IOException.class.getName().equals(e.getClassName())) {
            throw e;
          }
          // Those that only stalled get another chance first.
          if (avoided.asMap().values().removeIf(Fault.STALLED::equals)) {
            return addBlock(method, arguments);
          }
        }
      }
      return call(method, arguments);
    }

    /** The nodes of a striped block are not replicas: their order has a meaning. */
    private void putAvoidedLast(LocatedBlock block) {
      if (!block.isStriped()) {
        Set<DatanodeInfo> known = Set.copyOf(avoided.asMap().keySet());
        Arrays.sort(block.getLocations(), comparing(known::contains));
        block.updateCachedStorageInfo();
      }
    }

    private Object call(Method method, @Nullable Object[] arguments) throws Throwable {
      try {
        return method.invoke(nameNode, arguments);
      } catch (InvocationTargetException e) {
        throw e.getTargetException();
      }
    }
  }
}
