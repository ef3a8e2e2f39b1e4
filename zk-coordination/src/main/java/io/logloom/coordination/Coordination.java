package io.logloom.coordination;

import com.google.common.base.Throwables;
import io.logloom.coordination.security.ZooKeeperIdentity;
import io.logloom.core.Json;
import io.logloom.core.settings.ClusterSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.BackgroundPathable;
import org.apache.curator.framework.api.CuratorEvent;
import org.apache.curator.framework.api.Watchable;
import org.apache.curator.framework.recipes.nodes.PersistentNode;
import org.apache.curator.retry.BoundedExponentialBackoffRetry;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** One ZooKeeper session, with every path below this installation's root. Safe for many threads. */
public final class Coordination implements Closeable {
  /** The settings that another JVM needs to find this installation. None is a secret. */
  public static final Set<String> ADDRESS_SETTINGS =
      Set.of(ClusterSettings.ZOOKEEPER_QUORUM.key(), ClusterSettings.ROOT_NAMESPACE.key());

  /** ZooKeeper answers a request of over 1 MiB by dropping the connection, which all here share. */
  private static final int MAX_DOCUMENT_BYTES = 1_040_000;

  private static final Duration FIRST_CONNECTION = Duration.ofSeconds(15);
  private static final Duration RECONNECTION = Duration.ofSeconds(3);

  private final CuratorFramework session;
  private final Role role;
  private final CuratorFramework client;

  private Coordination(CuratorFramework session, Role role) {
    this.session = session;
    this.role = role;
    this.client =
        role == Role.SAVER ? session : session.usingNamespace(session.getNamespace() + "/" + role);
  }

  /** A znode as it was read, with the version that a conditional write names. */
  record Versioned<T>(Optional<T> value, int version) {}

  /** An operation in Curator's style, which may throw anything. */
  public interface Operation<T> {
    T run(CuratorFramework client) throws Exception;
  }

  /** Returns once connected. */
  public static Coordination connect(Settings settings) throws IOException {
    String key = ClusterSettings.ZOOKEEPER_QUORUM.key();
    String quorum = settings.get(ClusterSettings.ZOOKEEPER_QUORUM).orElse("");
    if (quorum.isEmpty()) {
      throw new InvalidSettingsException(
          List.of(key + " is empty; it must name the ZooKeeper servers, as host:port,…"));
    }
    // As part of Curator's namespace, the quorum's path is created where it is missing.
    String[] serversAndRoot =
        (quorum + "/" + settings.get(ClusterSettings.ROOT_NAMESPACE)).split("/", 2);
    Duration session = settings.get(ClusterSettings.ZOOKEEPER_SESSION_TIMEOUT);
    CuratorFramework client =
        ZooKeeperIdentity.builder("/" + serversAndRoot[1] + CollectorDirectory.path())
            .connectString(serversAndRoot[0])
            .namespace(serversAndRoot[1])
            .sessionTimeoutMs((int) session.toMillis())
            .connectionTimeoutMs((int) Math.min(session.toMillis(), RECONNECTION.toMillis()))
            .retryPolicy(new BoundedExponentialBackoffRetry(100, 1_000, 2))
            .ensembleTracker(false)
            .defaultData(new byte[0])
            .build();
    client.start();
    Coordination coordination = new Coordination(client, Role.SAVER);
    if (!coordination.call(
        zk -> zk.blockUntilConnected((int) FIRST_CONNECTION.toSeconds(), TimeUnit.SECONDS))) {
      coordination.close();
      throw new IOException("ZooKeeper does not answer at %s; check %s".formatted(quorum, key));
    }
    return coordination;
  }

  /**
   * The same session, with paths below a role's own znode, so that one set of classes supervises
   * every role. The savers' is the root.
   */
  public Coordination of(Role other) {
    return new Coordination(session, other);
  }

  /** Whose members, reports and crashes are found here. */
  public Role role() {
    return role;
  }

  public CuratorFramework client() {
    return client;
  }

  /** Runs an operation, and reports its failure as an {@link IOException}. */
  public <T> T call(Operation<T> operation) throws IOException {
    try {
      return operation.run(client);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for ZooKeeper");
    } catch (Exception e) {
      Throwables.throwIfInstanceOf(e, IOException.class);
      throw new IOException("ZooKeeper: " + e.getMessage(), e);
    }
  }

  /** The document at {@code path}; nothing if the znode is missing or empty. */
  public <T> Optional<T> read(String path, Class<T> type) throws IOException {
    return readVersioned(path, type).flatMap(Versioned::value);
  }

  /** Nothing if the znode is missing. One that was only made as a parent has no document. */
  <T> Optional<Versioned<T>> readVersioned(String path, Class<T> type) throws IOException {
    Stat stat = new Stat();
    Optional<byte[]> data = ifPresent(zk -> zk.getData().storingStatIn(stat).forPath(path));
    if (data.isEmpty()) {
      return Optional.empty();
    }
    Optional<T> document =
        data.get().length == 0
            ? Optional.empty()
            : Optional.of(Json.readVersioned(data.get(), type));
    return Optional.of(new Versioned<>(document, stat.getVersion()));
  }

  /** The names of the children of {@code path}; none if it is missing. */
  public List<String> children(String path) throws IOException {
    return ifPresent(zk -> zk.getChildren().forPath(path)).orElse(List.of());
  }

  /** Like {@link #call}, but gives nothing where a znode is missing. */
  public <T> Optional<T> ifPresent(Operation<T> operation) throws IOException {
    return call(
        zk -> {
          try {
            return Optional.ofNullable(operation.run(zk));
          } catch (KeeperException.NoNodeException e) {
            return Optional.empty();
          }
        });
  }

  /** The documents in the children of {@code path}, by their names. */
  public <T> SortedMap<String, T> readChildren(String path, Class<T> type) throws IOException {
    SortedMap<String, T> documents = new TreeMap<>();
    for (Map.Entry<String, byte[]> child : childrenData(path, null).entrySet()) {
      if (child.getValue().length > 0) {
        documents.put(child.getKey(), Json.readVersioned(child.getValue(), type));
      }
    }
    return documents;
  }

  /** Tells the watcher once when the znode is created, changed or deleted. */
  void watch(String path, Watcher watcher) throws IOException {
    ifPresent(zk -> zk.checkExists().usingWatcher(watcher).forPath(path));
  }

  /**
   * Sends every read before it waits for one, as a {@code multi} can read only from 3.6 on.
   *
   * @param watcher is told when a child comes, changes or goes
   */
  Map<String, byte[]> childrenData(String path, @Nullable Watcher watcher) throws IOException {
    Map<String, CompletableFuture<CuratorEvent>> answers = new HashMap<>();
    for (String name :
        ifPresent(zk -> watched(zk.getChildren(), watcher).forPath(path)).orElse(List.of())) {
      answers.put(name, send(watched(client.getData(), watcher), path + "/" + name));
    }
    Map<String, byte[]> data = new HashMap<>();
    for (var answer : answers.entrySet()) {
      ifPresent(zk -> await(answer.getValue()).getData())
          .ifPresent(bytes -> data.put(answer.getKey(), bytes));
    }
    return data;
  }

  private static <T, B extends Watchable<BackgroundPathable<T>> & BackgroundPathable<T>>
      BackgroundPathable<T> watched(B request, @Nullable Watcher watcher) {
    return watcher == null ? request : request.usingWatcher(watcher);
  }

  /** Creates or replaces the document at {@code path}. */
  public void write(String path, Object document) throws IOException {
    write(path, document, CreateMode.PERSISTENT);
  }

  /** Like {@link #write}, but the znode goes when this session ends. */
  public void writeEphemeral(String path, Object document) throws IOException {
    write(path, document, CreateMode.EPHEMERAL);
  }

  private void write(String path, Object document, CreateMode mode) throws IOException {
    byte[] data = encode(document);
    call(
        zk -> zk.create().orSetData().creatingParentsIfNeeded().withMode(mode).forPath(path, data));
  }

  /** Keeps a document at {@code path}, also after a lost session, until the result is closed. */
  public Closeable keep(String path, Object document) throws IOException {
    PersistentNode node =
        new PersistentNode(client, CreateMode.EPHEMERAL, false, path, encode(document));
    node.start();
    return node;
  }

  /** Removes a znode and all below it, if it is there. */
  public void delete(String path) throws IOException {
    call(zk -> zk.delete().quietly().deletingChildrenIfNeeded().forPath(path));
  }

  /** Brings this session's server up to date, so that the next read sees every finished write. */
  public void catchUp() throws IOException {
    call(zk -> await(send(zk.sync(), "/")));
  }

  private CompletableFuture<CuratorEvent> send(BackgroundPathable<?> request, String path)
      throws IOException {
    CompletableFuture<CuratorEvent> answer = new CompletableFuture<>();
    call(zk -> request.inBackground((ignored, event) -> answer.complete(event)).forPath(path));
    return answer;
  }

  private static CuratorEvent await(CompletableFuture<CuratorEvent> answer) throws Exception {
    CuratorEvent event;
    try {
      event = answer.get(FIRST_CONNECTION.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw new KeeperException.OperationTimeoutException();
    }
    KeeperException.Code code = KeeperException.Code.get(event.getResultCode());
    if (code != KeeperException.Code.OK) {
      throw KeeperException.create(code, event.getPath());
    }
    return event;
  }

  public static byte[] encode(Object document) throws IOException {
    byte[] data = Json.writeVersioned(document);
    if (data.length > MAX_DOCUMENT_BYTES) {
      throw new IOException(
          "That would make a document of %d bytes, and ZooKeeper holds %d at most; nothing was changed"
              .formatted(data.length, MAX_DOCUMENT_BYTES));
    }
    return data;
  }

  @Override
  public void close() {
    session.close();
  }
}
