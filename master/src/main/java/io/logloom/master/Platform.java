package io.logloom.master;

import io.logloom.coordination.Coordination;
import io.logloom.master.savers.SaverDeployment;
import java.io.Closeable;
import java.io.IOException;

/** Where savers and programs run. */
public interface Platform extends Closeable {
  SaverDeployment savers();

  /** Makes a platform once the master has its ZooKeeper session. */
  @FunctionalInterface
  interface Factory {
    Platform open(Coordination coordination) throws IOException;
  }
}
