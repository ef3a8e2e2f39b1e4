package io.logloom.runnables.service;

import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.record.StreamId;
import java.util.Arrays;
import java.util.Optional;

/** One of Logloom's own services. */
public enum SystemService {
  MASTER("master"),
  LOG_SAVER("log.saver"),
  COLLECTOR("collector"),
  HARVESTER("harvester");

  private final String id;

  SystemService(String id) {
    this.id = id;
  }

  /** Finds a service by its own name or by the name of its stream. */
  public static Optional<SystemService> named(String name) {
    return Arrays.stream(values())
        .filter(service -> name.equals(service.id) || name.equals(service.stream().toString()))
        .findFirst();
  }

  public StreamId stream() {
    return StreamId.systemService(id);
  }

  public DesiredLevels levels() {
    return DesiredLevels.ofService(id);
  }
}
