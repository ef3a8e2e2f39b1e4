package io.logloom.master.cluster.yarn;

import static org.apache.zookeeper.ZooDefs.Perms.ALL;
import static org.apache.zookeeper.ZooDefs.Perms.READ;
import static org.apache.zookeeper.ZooDefs.Perms.WRITE;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.coordination.levels.LevelChanges;
import io.logloom.coordination.security.RunPassword;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.twill.internal.state.Message;
import org.apache.twill.internal.state.MessageCodec;
import org.apache.zookeeper.CreateMode;

/**
 * The znodes that a run's password gives access to: its levels to read, its exits to write, and a
 * root for its Twill, apart from the service's.
 */
record RunZnodes(Coordination coordination, String run) {
  private static final String PATH = "/launches";

  /**
   * Whose a run is. The run cannot change this.
   *
   * @param name its name in YARN and Twill
   * @param at epoch milliseconds
   */
  record Launch(String user, String name, long at) {}

  /** By their runs. */
  static Map<String, Launch> launches(Coordination coordination) throws IOException {
    return coordination.readChildren(PATH, Launch.class);
  }

  RunPassword create(Launch launch, int instances) throws IOException {
    RunPassword password = RunPassword.random();
    coordination.write(path(), launch);
    create(twillRoot(), new byte[0], password, ALL);
    create(DesiredLevels.ofRun(run).path(), Coordination.encode(LevelChanges.NONE), password, READ);
    for (int instance = 0; instance < instances; instance++) {
      create(Runs.exitPath(run, instance), new byte[0], password, READ | WRITE);
    }
    return password;
  }

  private void create(String path, byte[] data, RunPassword password, int permissions)
      throws IOException {
    coordination.call(
        zk ->
            zk.create()
                .idempotent()
                .creatingParentsIfNeeded()
                .withACL(password.allow(permissions))
                .forPath(path, data));
  }

  Optional<Launch> launch() throws IOException {
    return coordination.read(path(), Launch.class);
  }

  String twillRoot() {
    return path() + "/twill";
  }

  /** Twill's name for the run, while its application master is there. */
  Optional<String> twillRun(Launch launch) throws IOException {
    String instances = String.join("/", twillRoot(), launch.name(), "instances");
    return coordination.children(instances).stream().findFirst();
  }

  /** Leaves a message for the application master, as Twill's controller does. */
  void send(Launch launch, String twillRun, Message message) throws IOException {
    String messages = String.join("/", twillRoot(), launch.name(), twillRun, "messages");
    coordination.call(
        zk ->
            zk.create()
                .withMode(CreateMode.PERSISTENT_SEQUENTIAL)
                .withACL(zk.getACL().forPath(twillRoot()))
                .forPath(messages + "/msg", MessageCodec.encode(message)));
  }

  /** The levels and exits go with the run's record. */
  void delete() throws IOException {
    coordination.delete(path());
  }

  private String path() {
    return PATH + "/" + run;
  }
}
