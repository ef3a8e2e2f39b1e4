package io.logloom.it.jobs;

import java.nio.ByteBuffer;
import org.apache.hadoop.yarn.server.api.ApplicationInitializationContext;
import org.apache.hadoop.yarn.server.api.ApplicationTerminationContext;
import org.apache.hadoop.yarn.server.api.AuxiliaryService;

/**
 * MapReduce starts no task on a node without a shuffle service, even in a job without reducers.
 * Hadoop's own would listen on all interfaces.
 */
public final class NoShuffle extends AuxiliaryService {
  public NoShuffle() {
    super("mapreduce_shuffle");
  }

  @Override
  public void initializeApplication(ApplicationInitializationContext context) {}

  @Override
  public void stopApplication(ApplicationTerminationContext context) {}

  /** The port, which only reducers would use. */
  @Override
  public ByteBuffer getMetaData() {
    return ByteBuffer.allocate(Integer.BYTES);
  }
}
