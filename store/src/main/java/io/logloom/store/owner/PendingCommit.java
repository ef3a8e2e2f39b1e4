package io.logloom.store.owner;

import com.google.common.primitives.Longs;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.record.Attributes;
import io.logloom.store.manifest.Losses;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A range of one partition's records, ready to be committed.
 *
 * @param events all received in one {@linkplain StorePolicy#periodOf period}
 * @param seen the partition's sources, with these events taken
 * @param end the position after the range
 * @param lost what the records lacked, or was taken out of them
 */
public record PendingCommit(
    EventBatch events, SeenEvents seen, PartitionPosition end, Losses lost) {
  /** What these records add to the partition's losses. */
  Losses losses() {
    int key = events.names.idOf(Attributes.DROPPED);
    long dropped = 0;
    for (int field = 0; field < events.fieldKey.size(); field++) {
      if (events.fieldKey.get(field) == key) {
        dropped += Objects.requireNonNullElse(Longs.tryParse(events.fieldValue.get(field)), 0L);
      }
    }
    return lost.plus(new Losses(dropped, 0, null, Map.of(), List.of()));
  }
}
