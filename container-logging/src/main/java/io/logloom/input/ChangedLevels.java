package io.logloom.input;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Overrides the levels of a framework's loggers, and restores them later. If the program has set a
 * level meanwhile, that level is restored. Thread-safe.
 *
 * @param <L> the framework's level type; null means that a logger has no level of its own
 */
public abstract class ChangedLevels<L> {
  /** Stands for the root logger's name. */
  public static final String ROOT = "ROOT";

  private final Map<String, Change<L>> changes = new HashMap<>();

  protected abstract L parse(String level);

  protected abstract @Nullable L levelOf(String logger);

  protected abstract void setLevel(String logger, @Nullable L level);

  /** Replaces all earlier overrides. The map goes from logger name to level name. */
  public final synchronized void apply(Map<String, String> levels) {
    changes.forEach(
        (logger, change) -> {
          if (!levels.containsKey(logger) && change.set.equals(levelOf(logger))) {
            setLevel(logger, change.configured);
          }
        });
    changes.keySet().retainAll(levels.keySet());
    levels.forEach((logger, level) -> change(logger, parse(level)));
  }

  private void change(String logger, L wanted) {
    L current = levelOf(logger);
    Change<L> earlier = changes.get(logger);
    boolean isOurs = earlier != null && earlier.set.equals(current);
    changes.put(
        logger,
        new Change<>(isOurs ? Objects.requireNonNull(earlier).configured : current, wanted));
    if (!wanted.equals(current)) {
      setLevel(logger, wanted);
    }
  }

  private static final class Change<L> {
    final @Nullable L configured;
    final L set;

    Change(@Nullable L configured, L set) {
      this.configured = configured;
      this.set = set;
    }
  }
}
