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
    int first = into.size();
    into.repeat(0, rows);
    int[] values = into.array();
    int[] translated = new int[entries.size()];
    Arrays.fill(translated, -1);
    for (int at = first; at < first + rows; ) {
      int count = Math.min(first + rows - at, alikeLevels());
      if (!isNull()) {
        indexes.read(values, at, at + count);
        translate(values, at, at + count, translated, translation);
      }
      pass(count);
      at += count;
    }
  }

  private static void translate(
      int[] ids, int from, int to, int[] known, IntUnaryOperator translation) {
    for (int at = from; at < to; at++) {
      // The inner loop has no call, and is several times quicker for it.
      while (at < to && known[ids[at]] >= 0) {
        ids[at] = known[ids[at]];
        at++;
      }
      if (at < to) {
        known[ids[at]] = translation.applyAsInt(ids[at]);
        ids[at] = known[ids[at]];
      }
    }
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
