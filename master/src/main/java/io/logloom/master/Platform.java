package io.logloom.master;

import io.logloom.coordination.Coordination;
import io.logloom.master.programs.ProgramLauncher;
import io.logloom.master.savers.SaverDeployment;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Where savers and programs run. */
public interface Platform extends Closeable {
  /** Describes the file systems, for opening the store. */
  Configuration hadoop();

  SaverDeployment savers();

  ProgramLauncher programs();

  /** Makes a platform once the master has its ZooKeeper session. */
  @FunctionalInterface
  interface Factory {
    Platform open(Coordination coordination) throws IOException;
  }
}
