package io.logloom.core.column;

import java.util.function.IntPredicate;

/** Tests each distinct value of a column once. */
public final class PredicateCache {
  private static final int UNKNOWN = 0;
  private static final int PASSED = 1;
  private static final int FAILED = 2;

  private PredicateCache() {}

  /** A test of rows, by the ids that they have. */
  public static IntPredicate byId(IntColumn ids, IntPredicate test) {
    IntPredicate once = of(test);
    return row -> once.test(ids.get(row));
  }

  public static IntPredicate of(IntPredicate test) {
    IntColumn verdicts = new IntColumn();
    return id -> {
      if (id >= verdicts.size()) {
        verdicts.repeat(UNKNOWN, id + 1 - verdicts.size());
      }
      if (verdicts.get(id) == UNKNOWN) {
        verdicts.set(id, test.test(id) ? PASSED : FAILED);
      }
      return verdicts.get(id) == PASSED;
    };
  }
}
