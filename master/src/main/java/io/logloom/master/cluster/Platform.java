package io.logloom.master.cluster;

import io.logloom.coordination.Coordination;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;

/** Where savers and programs run. */
public interface Platform extends Closeable {
  /** Describes the file systems, for opening the store. */
  Configuration hadoop();

  ServiceDeployment savers();

  /** Nothing where collectors cannot be launched. */
  Optional<ServiceDeployment> collectors();

  ProgramLauncher programs();

  /**
   * What YARN says of anybody's application; nothing if it has forgotten it, or there is no YARN.
   */
  default Optional<ApplicationReport> report(String application) throws IOException {
    return Optional.empty();
  }

  /** Makes a platform once the master has its ZooKeeper session. */
  @FunctionalInterface
  interface Factory {
    Platform open(Coordination coordination) throws IOException;
  }
}
