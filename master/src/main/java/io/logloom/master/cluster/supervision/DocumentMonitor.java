package io.logloom.master.cluster.supervision;

import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.store.Store;
import io.logloom.store.inspect.DocumentCheck;
import io.logloom.store.manifest.Manifest;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Looks for damaged documents, which a store can hold for days before anything needs them. */
public final class DocumentMonitor {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final Duration THOROUGH_TIMEOUT = Duration.ofSeconds(10);

  private final SortedMap<Integer, List<String>> known = new ConcurrentSkipListMap<>();
  private final ClusterState cluster;
  private final Store store;
  private final DocumentCheck check;
  private final StoreProbe<Boolean> quick =
      new StoreProbe<>("document-check", TIMEOUT, this::checkAll);
  private final StoreProbe<Boolean> thorough =
      new StoreProbe<>("document-check", THOROUGH_TIMEOUT, this::checkAll);

  DocumentMonitor(ClusterState cluster, Store store) {
    this.cluster = cluster;
    this.store = store;
    this.check = new DocumentCheck(store);
  }

  /** What has been found by now. In a large store the search goes on, for the next caller. */
  List<String> problems() throws InterruptedIOException {
    return after(quick);
  }

  /** The same, but every document is read anew. */
  public List<String> recheck() throws InterruptedIOException {
    check.distrust();
    return after(thorough);
  }

  private List<String> after(StoreProbe<Boolean> probe) throws InterruptedIOException {
    try {
      probe.answer();
    } catch (ExecutionException | TimeoutException e) {
      // A store that is down is reported by those who read its manifests.

    }
    return known.values().stream().flatMap(List::stream).toList();
  }

  private boolean checkAll() throws IOException {
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      for (Manifest manifest : snapshot.manifests()) {
        known.put(manifest.partition(), check.problemsOf(manifest));
      }
    }
    return true;
  }
}
