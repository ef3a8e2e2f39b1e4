package io.logloom.core.redact;

import io.logloom.core.column.TextColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Finds one family of secrets. Safe for many threads. */
public interface SecretFinder {
  /** A secret from {@code start} up to {@code end}. */
  record Finding(String kind, int start, int end) {}

  /** Each character of {@code text} is one byte of UTF-8. */
  void find(String text, List<Finding> found);

  /** Selects the texts, from index {@code from} up to {@code to}, that may hold a secret. */
  default void preselect(TextColumn texts, int from, int to, IntConsumer indexes) {
    IntStream.range(from, to).forEach(indexes);
  }

  /** The finder for the values of fields. */
  default SecretFinder inFields() {
    return this;
  }

  /** The kind of secret, if a field's name shows its whole value to be one. */
  default Optional<String> kindOfField(String name, String value) {
    return Optional.empty();
  }

  /** False only if {@link #kindOfField} finds nothing with this name. */
  default boolean mayNameSecret(String name) {
    return false;
  }

  /** Normalises a value, so that all its spellings get the same digest. */
  default String canonical(String value) {
    return value;
  }
}
