package io.logloom.search;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.plan.Order;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.EventMerger;
import io.logloom.search.scan.EventSink;
import io.logloom.search.scan.ReadMemory;
import io.logloom.search.scan.StoreScanner;
import io.logloom.store.Store;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.vault.Vault;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Searches the originals of the redacted events that have been saved. */
public final class VaultReader {
  private final ClusterState cluster;
  private final Vault vault;
  private final ReadMemory memory;

  public VaultReader(ClusterState cluster, Vault vault, ReadMemory memory) {
    this.cluster = cluster;
    this.vault = vault;
    this.memory = memory;
  }

  /** Newest first. */
  public void read(Selection selection, EventSink sink) throws IOException {
    EventFilter filter =
        new EventFilter(selection, vault.retention(cluster.retention()), cluster.now());
    try (EventMerger merger = new EventMerger(Order.NEWEST_FIRST, memory)) {
      // A store of its own, so that nothing of the vault stays in a cache.
      StoreScanner stored =
          new StoreScanner(new Store(vault.storage()), filter, merger.splits(), merger, sink);
      for (FileLocation file : vault.originals()) {
        stored.add(file);
      }
      merger.drainTo(new EachOnce(sink), TimeLimit.NONE);
    }
  }

  /** An original that a replay wrote again comes right after its first copy. */
  private static final class EachOnce implements EventSink {
    private final EventSink sink;
    private @Nullable EventId previous;

    EachOnce(EventSink sink) {
      this.sink = sink;
    }

    @Override
    public boolean event(EventBatch batch, int row) throws IOException {
      boolean repeated = batch.eventId(row).equals(previous);
      previous = batch.eventId(row);
      return repeated || sink.event(batch, row);
    }

    @Override
    public void notice(String text) throws IOException {
      sink.notice(text);
    }

    @Override
    public void idle() throws IOException {
      sink.idle();
    }
  }
}
