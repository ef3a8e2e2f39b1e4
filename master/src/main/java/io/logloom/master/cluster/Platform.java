package io.logloom.master.cluster;

import io.logloom.coordination.Coordination;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Where savers and programs run. */
public interface Platform extends Closeable {
  /** Describes the file systems, for opening the store. */
  Configuration hadoop();

  ServiceDeployment savers();

  /** Nothing where collectors cannot be launched. */
  Optional<ServiceDeployment> collectors();

  /** Nothing where YARN does not aggregate logs. */
  default Optional<ServiceDeployment> harvesters() {
    return Optional.empty();
  }

  ProgramLauncher programs();

  default YarnApplications applications() {
    return YarnApplications.NONE;
  }

  /** Makes a platform once the master has its ZooKeeper session. */
  @FunctionalInterface
  interface Factory {
    Platform open(Coordination coordination) throws IOException;
  }
}
