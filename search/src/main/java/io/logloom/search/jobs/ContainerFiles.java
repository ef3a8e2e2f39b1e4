package io.logloom.search.jobs;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import java.util.Set;

/**
 * Names the file of a container's event. A JVM that sends its own events knows of no file, so they
 * get the name under which {@code yarn logs} usually shows them.
 */
public final class ContainerFiles {
  /** What {@link #nameOf} reads. */
  public static final Set<Part> NEEDS = Set.of(Part.ORIGIN, Part.LOGGER);

  private ContainerFiles() {}

  public static String nameOf(EventBatch batch, int row) {
    Origin origin = batch.originOf(row);
    if (!origin.file().isEmpty()) {
      return origin.file();
    }
    String logger = batch.names.texts().get(batch.logger.get(row));
    if (isStandardStream(logger)) {
      return logger;
    }
    return origin.stream().application().equals("spark") ? "stderr" : "syslog";
  }

  /** Whether the Java agent gives this logger to lines that were printed, and not logged. */
  static boolean isStandardStream(String logger) {
    return logger.equals("stdout") || logger.equals("stderr");
  }

  /** The events of the files that have this name. */
  public static Condition named(String name) {
    return Condition.of(
        NEEDS, summary -> MatchCount.SOME, batch -> row -> nameOf(batch, row).equals(name));
  }
}
