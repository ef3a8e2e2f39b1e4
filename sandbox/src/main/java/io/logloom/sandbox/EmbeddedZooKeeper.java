package io.logloom.sandbox;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper server inside this JVM. */
final class EmbeddedZooKeeper implements Closeable {
  private static final int TICK_MILLIS = 500;
  private static final int LONGEST_SESSION_MILLIS = 3_600_000;
  private static final int UNLIMITED_CLIENTS = 0;

  private final ServerCnxnFactory listener;

  EmbeddedZooKeeper(Path directory, int port) throws IOException, InterruptedException {
    ZooKeeperServer server =
        new ZooKeeperServer(directory.toFile(), directory.toFile(), TICK_MILLIS);
    server.setMaxSessionTimeout(LONGEST_SESSION_MILLIS);
    listener = ServerCnxnFactory.createFactory(Ports.address(port), UNLIMITED_CLIENTS);
    listener.startup(server);
    // After a kill, the last sandbox's master would go on leading until its session ran out.
    List.copyOf(server.getZKDatabase().getSessions()).forEach(server::closeSession);
  }

  @Override
  public void close() {
    listener.shutdown();
  }
}
