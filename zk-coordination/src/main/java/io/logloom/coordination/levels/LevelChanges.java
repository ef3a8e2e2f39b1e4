package io.logloom.coordination.levels;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The levels that were set for a run or a service, oldest first. A logger has its last change that
 * has not expired, so after an expiry the change before it applies again.
 */
public record LevelChanges(List<Change> changes) {
  public static final LevelChanges NONE = new LevelChanges(List.of());

  /** Keeps the document well within a znode. */
  private static final int MAX_CHANGES = 500;

  /** {@code until} is in epoch milliseconds, or null for a change that lasts until it is reset. */
  public record Change(String logger, Threshold level, @Nullable Long until) {
    private long end() {
      return until == null ? Long.MAX_VALUE : until;
    }

    private boolean hides(Change earlier) {
      return logger.equals(earlier.logger) && end() >= earlier.end();
    }
  }

  /** Adds changes, and forgets those that can no longer matter. */
  public LevelChanges with(Map<String, Threshold> levels, @Nullable Long until, long now) {
    List<Change> next = new ArrayList<>(changes);
    next.removeIf(change -> change.end() <= now);
    levels.forEach(
        (logger, level) -> {
          Change added = new Change(logger, level, until);
          next.removeIf(added::hides);
          next.add(added);
        });
    if (next.size() > MAX_CHANGES) {
      throw new IllegalArgumentException(
          "At most " + MAX_CHANGES + " levels can be set at a time; reset some first");
    }
    return new LevelChanges(next);
  }

  /** Without the changes to these loggers, or to any logger if none is named. */
  public LevelChanges without(Collection<String> loggers) {
    return loggers.isEmpty()
        ? NONE
        : new LevelChanges(
            changes.stream().filter(change -> !loggers.contains(change.logger())).toList());
  }

  /** The change that holds for each logger. */
  public SortedMap<String, Change> at(long now) {
    SortedMap<String, Change> current = new TreeMap<>();
    for (Change change : changes) {
      if (change.end() > now) {
        current.put(change.logger(), change);
      }
    }
    return current;
  }
}
