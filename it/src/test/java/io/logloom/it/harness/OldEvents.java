package io.logloom.it.harness;

import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.RetentionRules;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.Ingester;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.settings.Settings;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.Store;
import io.logloom.store.manifest.Losses;
import io.logloom.store.owner.PartitionWriter;
import io.logloom.store.owner.PendingCommit;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.LocalStorage;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.fs.permission.FsPermission;

/** Kafka cannot backdate a receipt, so this takes a partition from its saver for one commit. */
public final class OldEvents {
  private OldEvents() {}

  /** Stores one event, as if it had been received this long ago. */
  public static void store(RunningSandbox sandbox, String stream, Duration age) throws Exception {
    Settings defaults = Settings.of(Map.of());
    long received = System.currentTimeMillis() - age.toMillis();
    byte[] record = Kafka.record(new Source(received, StreamId.parse(stream)), 0, "old");
    try (Coordination zooKeeper = sandbox.zooKeeper();
        Store store =
            new Store(
                new LocalStorage(
                    sandbox.directory().resolve("logs"),
                    new FsPermission("700"),
                    new FsPermission("600")))) {
      PartitionWriter writer =
          PartitionWriter.open(
              store, StorePolicy.of(defaults), 0, new Checkpoints(zooKeeper).seize(0), "");
      SeenEvents seen = writer.seenEvents();
      EventBatch events = new EventBatch();
      new Ingester("", 0, origin -> true)
          .accept(
              new KafkaRecord(0, 0, received, ByteBuffer.wrap(record)),
              seen,
              IngestRules.NONE,
              events);
      writer.save(
          new PendingCommit(events, seen, writer.manifest().position(), Losses.NONE),
          new RetentionRules(zooKeeper, defaults).current());
    }
  }
}
