package io.logloom.coordination;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * Documents from ZooKeeper that are asked for at every request. Each is read again after a moment;
 * while ZooKeeper is down the last one serves, so that admins can still ask what is wrong.
 */
public final class ZooKeeperCache<T> {
  /** How long a revocation may take to reach another process. */
  static final Duration FRESH = Duration.ofSeconds(2);

  private static final Duration STALE = Duration.ofHours(1);
  private static final int MAX_DOCUMENTS = 10_000;

  private record Entry<T>(T document, long readAt, long triedAt) {}

  private final Coordination coordination;
  private final Class<T> type;
  private final Ticker ticker;
  private final Cache<String, Entry<T>> entries =
      CacheBuilder.newBuilder().maximumSize(MAX_DOCUMENTS).build();

  public ZooKeeperCache(Coordination coordination, Class<T> type) {
    this(coordination, type, Ticker.systemTicker());
  }

  ZooKeeperCache(Coordination coordination, Class<T> type, Ticker ticker) {
    this.ticker = ticker;
    this.coordination = coordination;
    this.type = type;
  }

  /** {@code absent} stands for a missing znode, and is remembered too. */
  public Optional<T> read(String path, Optional<T> absent) throws IOException {
    Entry<T> known = entries.getIfPresent(path);
    if (known != null
        && (ticker.read() - known.triedAt() < FRESH.toNanos() || isRetriedByAnother(path, known))) {
      return Optional.of(known.document());
    }
    try {
      Optional<T> document = coordination.read(path, type).or(() -> absent);
      long now = ticker.read();
      document.ifPresentOrElse(
          found -> entries.put(path, new Entry<>(found, now, now)), () -> forget(path));
      return document;
    } catch (IOException e) {
      if (known == null || ticker.read() - known.readAt() > STALE.toNanos()) {
        throw e;
      }
      entries.put(path, new Entry<>(known.document(), known.readAt(), ticker.read()));
      return Optional.of(known.document());
    }
  }

  /** A read takes seconds to fail while ZooKeeper is down, so only one caller at a time tries. */
  private boolean isRetriedByAnother(String path, Entry<T> known) {
    long now = ticker.read();
    return known.triedAt() != known.readAt()
        && now - known.readAt() <= STALE.toNanos()
        && !entries
            .asMap()
            .replace(path, known, new Entry<>(known.document(), known.readAt(), now));
  }

  public void forget(String path) {
    entries.invalidate(path);
  }
}
