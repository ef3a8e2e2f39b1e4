package io.logloom.runnables.harvester;

import com.google.common.io.Closer;
import io.logloom.coordination.Coordination;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.publish.Transport;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.SeenNumbers;
import io.logloom.search.plan.LiveClusterState;
import io.logloom.search.scan.ReadMemory;
import io.logloom.store.Store;
import io.logloom.store.vault.LiveRules;
import io.logloom.store.vault.Vault;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Tells which of a file's events an earlier version has stored in {@code default/yarn}. Most
 * harvesters are never asked, so the store is opened at the first question. Safe for many threads.
 */
final class ReleasedNumbers implements TaskPlacer.StoredNumbers, Closeable {
  private static final Duration MAX_AGE = Duration.ofSeconds(10);

  private final Settings settings;
  private final Configuration hadoop;
  private final Coordination coordination;
  private final Closer closer = Closer.create();
  private @Nullable SeenNumbers seen;

  ReleasedNumbers(Settings settings, Configuration hadoop, Coordination coordination) {
    this.settings = settings;
    this.hadoop = hadoop;
    this.coordination = coordination;
  }

  /** Asks every partition, since the topic may have had fewer when the events were sent. */
  @Override
  public synchronized NumberSet of(StreamId stream, long source) throws IOException {
    if (seen == null) {
      closer.close();
      seen = open();
    }
    return NumberSet.ofRanges(
        seen.of(Transport.NO_PARTITION, SeenSource.keyOf(stream, source), MAX_AGE)
            .orElseThrow(() -> new IOException("Cannot read all of default/yarn")));
  }

  private SeenNumbers open() throws IOException {
    Topic topic = closer.register(new Topic(settings));
    Store store = closer.register(Store.open(settings, hadoop));
    Vault vault = closer.register(Vault.open(settings, hadoop));
    LiveRules rules = new LiveRules(settings, hadoop, coordination, vault);
    LiveClusterState cluster =
        closer.register(new LiveClusterState(settings, coordination, topic, rules));
    return new SeenNumbers(
        new LogReader(cluster, store, ReadMemory.ofHeap()),
        cluster,
        stream -> stream.namespace().equals("default") && stream.application().equals("yarn"));
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
