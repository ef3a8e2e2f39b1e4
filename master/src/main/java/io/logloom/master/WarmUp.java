package io.logloom.master;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.logloom.http.LocalClient;
import java.io.Closeable;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs each kind of search once when a master starts, and discards the answers. That loads classes,
 * connects, and caches the newest files' footers and indexes. A failure changes nothing.
 */
final class WarmUp implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

  private static final int THREADS = 3;

  private record Search(String route, String parameters) {}

  private static final List<Search> SEARCHES =
      List.of(
          new Search("", "limit=1000&hints=true"),
          new Search("", "q=blk_1073741825&format=text"),
          new Search("/histogram", "q=*"),
          new Search("/count", "q=exception+OR+%22connection+refused%22"),
          new Search("/top", "field=host&field=logger&level=WARN"),
          new Search("", "q=failed&highlight=true"),
          new Search("/count", "q=message:*timeout*"),
          new Search("/count", "q=message:/fail(ed|ure)/"),
          new Search("/count", "q=level:ERROR"),
          new Search("/patterns", "q=level:ERROR"),
          new Search("/top", "q=level:ERROR"));

  private final LocalClient client;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS, new ThreadFactoryBuilder().setNameFormat("warm-up-%d").setDaemon(true).build());

  WarmUp(LocalClient client) {
    this.client = client;
    SEARCHES.forEach(search -> threads.execute(() -> run(search)));
    threads.shutdown();
  }

  /** False if it is still under way after this long. */
  boolean await(Duration limit) throws InterruptedException {
    return threads.awaitTermination(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** A search begins with the newest files, so its time limit leaves out the older ones. */
  private void run(Search search) {
    try {
      client.get(
          "/v3/search" + search.route(),
          search.parameters() + "&timeout=1",
          OutputStream.nullOutputStream());
      LOG.debug("Warmed up with {}", search);
    } catch (Exception e) {
      // Status and the next real search say what is wrong.
      LOG.debug("Cannot warm up with {}", search, e);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
