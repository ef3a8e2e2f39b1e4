package io.logloom.search.plan;

import com.google.common.base.Ticker;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;

/** How long a read may go on, from the moment that this was made. A length of zero is no limit. */
public record TimeLimit(Duration length, Deadline end) {
  public static final TimeLimit NONE = of(Duration.ZERO, Ticker.systemTicker());

  public static TimeLimit of(Duration length, Ticker ticker) {
    return new TimeLimit(length, Deadline.after(length, ticker::read));
  }

  public boolean isReached() {
    return !length.isZero() && end.hasPassed();
  }

  public void report(String missing, ReadListener listener) throws IOException {
    listener.notice(
        "The time limit of %d s was reached, so %s may be missing. Narrow the search, or raise its timeout"
            .formatted(length.toSeconds(), missing));
  }
}
