package io.logloom.store.parquet;

import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column that has a dictionary, going forward. An id is an entry's index, or {@link #NULL}.
 */
final class DictionaryReader {
  static final int NULL = -1;

  private final TextColumn entries;
  private final @Nullable HybridReader defined;
  private final HybridReader indexes;
  private int row;

  /** The page's levels, if it has any, have been taken. */
  DictionaryReader(TextColumn entries, @Nullable HybridReader defined, Page page) {
    this.entries = entries;
    this.defined = defined;
    this.indexes = new HybridReader(page, entries.size() == 0 ? 0 : page.takeByte());
  }

  TextColumn entries() {
    return entries;
  }

  int peek() {
    return isNull() ? NULL : indexes.peek();
  }

  /** How many rows from here on are known to have the same id: at least one. */
  int alike() {
    return Math.min(alikeLevels(), isNull() ? Integer.MAX_VALUE : indexes.alike());
  }

  void skipTo(int target) {
    while (row < target) {
      int count = Math.min(target - row, alikeLevels());
      indexes.skip(isNull() ? 0 : count);
      pass(count);
    }
  }

  /**
   * Adds a number for each of the next rows: 0 for null, or else what its id translates to. Each id
   * is translated once.
   */
  void read(int rows, IntUnaryOperator translation, IntColumn into) {
    int[] ids = new int[rows];
    for (int at = 0; at < rows; ) {
      int count = Math.min(rows - at, alikeLevels());
      if (isNull()) {
        Arrays.fill(ids, at, at + count, NULL);
      } else {
        indexes.read(ids, at, at + count);
      }
      pass(count);
      at += count;
    }
    int[] translated = new int[entries.size() + 1];
    Arrays.fill(translated, 1, translated.length, -1);
    for (int i = 0; i < rows; i++) {
      int slot = ids[i] - NULL;
      if (translated[slot] < 0) {
        translated[slot] = translation.applyAsInt(ids[i]);
      }
      ids[i] = translated[slot];
    }
    into.add(ids, 0, rows);
  }

  private boolean isNull() {
    return defined != null && defined.peek() == 0;
  }

  private int alikeLevels() {
    return defined == null ? Integer.MAX_VALUE : defined.alike();
  }

  private void pass(int count) {
    row += count;
    if (defined != null) {
      defined.skip(count);
    }
  }
}
