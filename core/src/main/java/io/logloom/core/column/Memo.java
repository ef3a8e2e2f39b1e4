package io.logloom.core.column;

import java.util.BitSet;
import java.util.function.IntPredicate;

/** Tests each distinct value of a column once. */
public final class Memo {
  private Memo() {}

  /** A test of rows, by the ids that they have. */
  public static IntPredicate byId(IntColumn ids, IntPredicate test) {
    IntPredicate once = of(test);
    return row -> once.test(ids.get(row));
  }

  public static IntPredicate of(IntPredicate test) {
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
