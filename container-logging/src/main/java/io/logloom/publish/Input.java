package io.logloom.publish;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;

/** What a publisher asks now and then of something that feeds it. Called on any thread. */
public interface Input {
  /** Lays these levels, by logger or {@code ROOT}, over the configuration, in place of others. */
  default void setLevels(Map<String, String> levels) {}

  /** The files that hold only events that this input ships. */
  default Collection<Path> loggedFiles() {
    return Collections.emptyList();
  }

  /** The files of the standard streams that this input ships. */
  default Collection<Path> printedFiles() {
    return Collections.emptyList();
  }
}
