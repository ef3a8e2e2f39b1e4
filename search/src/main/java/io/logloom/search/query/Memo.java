package io.logloom.search.query;

import io.logloom.core.column.IntColumn;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** Tests each distinct value of a column once. */
final class Memo {
  private Memo() {}

  /** A test of rows, by the ids that they have. */
  static IntPredicate byId(IntColumn ids, IntPredicate test) {
    IntPredicate once = of(test);
    return row -> once.test(ids.get(row));
  }

  static IntPredicate of(IntPredicate test) {
    BitSet known = new BitSet();
    BitSet passed = new BitSet();
    return id -> {
      if (!known.get(id)) {
        known.set(id);
        passed.set(id, test.test(id));
      }
      return passed.get(id);
    };
  }
}
