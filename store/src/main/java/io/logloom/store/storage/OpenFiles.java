package io.logloom.store.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;

/**
 * Keeps one open stream for each file that was read lately, which all readers of that file share. A
 * stream is closed once it is no longer kept and nobody uses it. Safe for many threads.
 */
final class OpenFiles<S extends Closeable> {
  /** Also of a busy stream, so that it does not go on for good with a file that was replaced. */
  static final Duration LIFETIME = Duration.ofMinutes(5);

  /** Between two reads, an HDFS stream holds some kilobytes and no connection. */
  static final int MAX_FILES = 2_000;

  /** Counts the cache among its users. */
  private record Shared<S extends Closeable>(S stream, AtomicInteger users) {
    /** False if it is closed. */
    boolean retain() {
      return users.updateAndGet(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void release() {
      if (users.decrementAndGet() == 0) {
        IOUtils.closeQuietly(stream);
      }
    }
  }

  /** One reader's use of a stream, which stays open until this is closed. */
  static final class Use<S extends Closeable> implements AutoCloseable {
    private final Shared<S> shared;
    private final boolean isFirst;

    private Use(Shared<S> shared, boolean isFirst) {
      this.shared = shared;
      this.isFirst = isFirst;
    }

    S stream() {
      return shared.stream();
    }

    /** Whether the stream was opened for this use. */
    boolean isFirst() {
      return isFirst;
    }

    @Override
    public void close() {
      shared.release();
    }
  }

  private final IOFunction<String, S> opener;
  private final Cache<String, Shared<S>> kept;

  OpenFiles(IOFunction<String, S> opener, Ticker ticker) {
    this.opener = opener;
    this.kept =
        CacheBuilder.newBuilder()
            .ticker(ticker)
            .maximumSize(MAX_FILES)
            .expireAfterWrite(LIFETIME)
            .<String, Shared<S>>removalListener(
                removed -> requireNonNull(removed.getValue()).release())
            .build();
  }

  Use<S> use(String path) throws IOException {
    Shared<S> known = kept.getIfPresent(path);
    return known != null && known.retain() ? new Use<>(known, false) : open(path);
  }

  /** Like {@link #use}, but with a new stream in place of any that is kept. */
  Use<S> open(String path) throws IOException {
    Shared<S> opened = new Shared<>(opener.apply(path), new AtomicInteger(2));
    kept.put(path, opened);
    return new Use<>(opened, true);
  }

  void forget(String path) {
    kept.invalidate(path);
  }

  void forgetAll() {
    kept.invalidateAll();
  }

  /** Otherwise that happens only along with other calls. */
  void closeExpired() {
    kept.cleanUp();
  }
}
