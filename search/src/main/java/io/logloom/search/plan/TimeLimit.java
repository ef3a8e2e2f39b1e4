package io.logloom.search.plan;

import io.logloom.search.scan.SplitQueue;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** How long a read may go on, from the moment that this was made. Zero is no limit. */
public record TimeLimit(Duration length, long startNanos) {
  public static final TimeLimit NONE = of(Duration.ZERO);

  public static TimeLimit of(Duration length) {
    return new TimeLimit(length, System.nanoTime());
  }

  public boolean isReached() {
    return !length.isZero() && System.nanoTime() - startNanos >= length.toNanos();
  }

  /** Whether there is time for another piece. If not, it says what the answer lacks. */
  public boolean allowsNext(SplitQueue pieces, Order order, ReadListener progress)
      throws IOException {
    // A long search shows what it has so far, and ends here if its client has gone.
    progress.idle();
    if (isReached()) {
      String side = order == Order.NEWEST_FIRST ? "up to " : "from ";
      report("events " + side + Instant.ofEpochMilli(pieces.bound().time()), progress);
      return false;
    }
    return true;
  }

  public void report(String missing, ReadListener progress) throws IOException {
    progress.notice(
        "The time limit of %d s was reached, so %s may be missing. Narrow the search, or raise its timeout"
            .formatted(length.toSeconds(), missing));
  }
}
