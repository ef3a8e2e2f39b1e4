package io.logloom.coordination.levels;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The znode that holds the {@link LevelChanges} of one run, service, stream or job. */
public record DesiredLevels(String path) {
  private static final String YARN = "/levels/yarn";

  public static DesiredLevels ofRun(String run) {
    return new DesiredLevels("/levels/runs/" + run);
  }

  public static DesiredLevels ofService(String service) {
    return new DesiredLevels("/levels/services/" + service);
  }

  /** For the JVMs of a stream that Logloom did not start. */
  public static DesiredLevels ofStream(StreamId stream) {
    return new DesiredLevels("/levels/streams/" + URLEncoder.encode(stream.toString(), UTF_8));
  }

  /** For the JVMs of a YARN application that Logloom did not start. */
  public static DesiredLevels ofYarnApplication(String id) {
    return new DesiredLevels(YARN + "/" + id);
  }

  /** The ids of the YARN applications that have such a znode. */
  public static Set<String> yarnApplications(Coordination coordination) throws IOException {
    return coordination.readChildren(YARN, LevelChanges.class).keySet();
  }

  public LevelChanges read(Coordination coordination) throws IOException {
    return coordination.read(path, LevelChanges.class).orElse(LevelChanges.NONE);
  }

  public void update(Coordination coordination, UnaryOperator<LevelChanges> change)
      throws IOException {
    new Znode<>(coordination, path, LevelChanges.NONE).update(change);
  }

  public void forget(Coordination coordination) throws IOException {
    coordination.delete(path);
  }
}
