package io.logloom.publish;

import io.logloom.marker.ShippedOutput;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Something that feeds a publisher, such as an appender. Any thread may call its methods. */
public interface Input {
  /** Overrides the configured levels, by logger or {@code ROOT}. Replaces earlier overrides. */
  default void setLevels(Map<String, String> levels) {}

  /** Where its framework writes only events that this input ships. */
  default List<ShippedOutput> outputs() {
    return Collections.emptyList();
  }
}
