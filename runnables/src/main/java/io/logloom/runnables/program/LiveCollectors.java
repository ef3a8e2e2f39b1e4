package io.logloom.runnables.program;

import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a program's publisher the collectors' current addresses, without asking a master. */
record LiveCollectors(Settings zooKeeper) implements Supplier<String> {
  private static final Logger LOG = LoggerFactory.getLogger(LiveCollectors.class);

  /** Their URLs, with commas between; empty if none is known. */
  @Override
  public String get() {
    Thread thread = Thread.currentThread();
    ClassLoader programs = thread.getContextClassLoader();
    // ZooKeeper would not find its own classes among the program's.
    thread.setContextClassLoader(LiveCollectors.class.getClassLoader());
    try (Coordination coordination = Coordination.connect(zooKeeper)) {
      return new CollectorDirectory(coordination).urls();
    } catch (IOException e) {
      LOG.warn("Cannot list the collectors: {}", e.getMessage());
      return "";
    } finally {
      thread.setContextClassLoader(programs);
    }
  }
}
