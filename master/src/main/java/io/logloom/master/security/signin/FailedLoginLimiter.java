package io.logloom.master.security.signin;

import com.google.common.base.Ticker;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Limits wrong passwords by some key. An attempt counts as wrong from its start, so that attempts
 * in parallel gain nothing. Safe for many threads.
 */
final class FailedLoginLimiter {
  static final Duration WINDOW = Duration.ofMinutes(5);

  private static final int MAX_KEYS = 100_000;

  private final int limit;
  private final LoadingCache<String, AtomicInteger> counts;

  FailedLoginLimiter(int limit, Ticker ticker) {
    this.limit = limit;
    this.counts =
        CacheBuilder.newBuilder()
            .ticker(ticker)
            .expireAfterWrite(WINDOW)
            .maximumSize(MAX_KEYS)
            .build(CacheLoader.from(() -> new AtomicInteger()));
  }

  /** Throws once the limit is reached. Run the result to uncount an attempt that was not wrong. */
  synchronized Runnable begin(String key) {
    AtomicInteger count = counts.getUnchecked(key);
    if (count.get() >= limit) {
      throw new ApiException(
          ErrorCode.BUSY,
          "Too many wrong passwords; try again in " + WINDOW.toMinutes() + " minutes");
    }
    count.incrementAndGet();
    return count::decrementAndGet;
  }
}
