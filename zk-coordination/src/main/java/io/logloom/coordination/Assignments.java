package io.logloom.coordination;

import java.io.IOException;
import java.util.List;

/** The published {@link Assignment}. */
public final class Assignments {
  static final String PATH = "/assignment";

  private final Coordination coordination;

  public Assignments(Coordination coordination) {
    this.coordination = coordination;
  }

  public Assignment current() throws IOException {
    return coordination.read(PATH, Assignment.class).orElse(Assignment.NONE);
  }

  /** Publishes a new division if the savers or the partition count call for one. */
  public Assignment rebalance(List<Member> savers, int partitionCount) throws IOException {
    Assignment current = current();
    Assignment next = current.rebalanced(savers, partitionCount);
    // While no saver lives, the last division is kept for those that will come back.
    if (savers.isEmpty() || next.equals(current)) {
      return current;
    }
    coordination.write(PATH, next);
    return next;
  }
}
