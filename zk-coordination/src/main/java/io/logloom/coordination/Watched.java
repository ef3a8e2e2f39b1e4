package io.logloom.coordination;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;

/**
 * A value that follows from znodes, and is kept until one of them changes or the connection breaks.
 * ZooKeeper reports a change before it answers a later request, so after {@link
 * Coordination#catchUp} the value has every finished write. Safe for many threads.
 */
public final class Watched<T> {
  private record Kept<T>(T value, long changes) {}

  private final AtomicLong changes = new AtomicLong();

  /** Always the same object, so that ZooKeeper's client holds it only once for each znode. */
  private final Watcher watcher = event -> changes.incrementAndGet();

  private final IOFunction<Watcher, T> loader;
  private volatile @Nullable Kept<T> kept;

  /** The loader must leave the watcher on each znode, no later than it reads that znode. */
  Watched(IOFunction<Watcher, T> loader) {
    this.loader = loader;
  }

  /** The value that {@code loader} makes of the documents at these paths, which may be missing. */
  public static <T> Watched<T> of(
      Coordination coordination, List<String> paths, IOSupplier<T> loader) {
    return new Watched<>(
        watcher -> {
          for (String path : paths) {
            coordination.watch(path, watcher);
          }
          return loader.get();
        });
  }

  public T get() throws IOException {
    // Counted before the load, so that a change in the middle of it leads to another.
    long now = changes.get();
    Kept<T> known = kept;
    if (known == null || known.changes() != now) {
      known = new Kept<>(loader.apply(watcher), now);
      kept = known;
    }
    return known.value();
  }
}
