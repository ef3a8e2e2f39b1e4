package io.logloom.coordination;

import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;

/** A real ZooKeeper on loopback, with a session in a root that did not exist. */
public record TestZooKeeper(TestingServer server, Settings settings, Coordination coordination)
    implements AutoCloseable {
  public static TestZooKeeper start() throws Exception {
    Map<String, Object> loopback = Map.of("clientPortAddress", "127.0.0.1");
    TestingServer server =
        new TestingServer(
            new InstanceSpec(null, -1, -1, -1, true, -1, -1, -1, loopback, "127.0.0.1"), true);
    Settings settings =
        Settings.of(Map.of("zookeeper.quorum", server.getConnectString() + "/new/root"));
    return new TestZooKeeper(server, settings, Coordination.connect(settings));
  }

  @Override
  public void close() throws IOException {
    coordination.close();
    server.close();
  }
}
