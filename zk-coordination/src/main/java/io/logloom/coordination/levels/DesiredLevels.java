package io.logloom.coordination.levels;

import io.logloom.coordination.Coordination;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** The znode that holds the {@link LevelChanges} of one run or one service. */
public record DesiredLevels(String path) {
  public static DesiredLevels ofRun(String run) {
    return new DesiredLevels("/levels/runs/" + run);
  }

  public static DesiredLevels ofService(String service) {
    return new DesiredLevels("/levels/services/" + service);
  }

  public LevelChanges read(Coordination coordination) throws IOException {
    return coordination
        .read(path, LevelChanges.class)
        .map(Coordination.Versioned::value)
        .orElse(LevelChanges.NONE);
  }

  public void update(Coordination coordination, UnaryOperator<LevelChanges> change)
      throws IOException {
    coordination.update(path, LevelChanges.NONE, LevelChanges.class, change);
  }

  public void forget(Coordination coordination) throws IOException {
    coordination.call(zk -> zk.delete().quietly().forPath(path));
  }
}
