package io.logloom.publish;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;

/** Something that feeds a publisher, such as an appender. Any thread may call its methods. */
public interface Input {
  /** Overrides the configured levels, by logger or {@code ROOT}. Replaces earlier overrides. */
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
