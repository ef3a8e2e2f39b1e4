package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.search.plan.Snapshot;
import io.logloom.store.Store;
import io.logloom.store.layout.Layout;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SnapshotTest {
  private final SearchablePartition rig = new SearchablePartition();

  SnapshotTest() throws IOException {}

  @Test
  void theStoreIsListedOnceAMinuteAndForEachNewStore() throws IOException {
    rig.send("n/a/p", "line");
    rig.new Saver().flush();
    Store store = new Store(rig.storage);
    assertThat(partitionsWithProblems(store)).isEmpty();

    rig.storage.create(Layout.path(1, rig.cluster.checkpoint.manifest())).close();
    assertThat(partitionsWithProblems(store)).isEmpty();

    rig.state.ticker.advance(Duration.ofMinutes(1));
    assertThat(partitionsWithProblems(store)).containsExactly(1);

    rig.storage.delete(Layout.path(1, rig.cluster.checkpoint.manifest()));
    assertThat(partitionsWithProblems(store)).isEmpty();

    rig.storage.create(Layout.path(2, rig.cluster.checkpoint.manifest())).close();
    assertThat(partitionsWithProblems(store.uncached())).containsExactly(2);
  }

  private Set<Integer> partitionsWithProblems(Store store) throws IOException {
    try (Snapshot snapshot = Snapshot.take(rig.state, store)) {
      return snapshot.problems().keySet();
    }
  }
}
