package io.logloom.publish;

import static io.logloom.publish.PublisherSettings.APPLICATION;
import static io.logloom.publish.PublisherSettings.NAMESPACE;
import static io.logloom.publish.PublisherSettings.PROGRAM;

import io.logloom.marker.Outbox;
import io.logloom.record.Source;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells the markers what becomes of a backlog's batches. Thread-safe. */
final class MarkedBatches implements Outbox {
  private final Backlog backlog;
  private final Map<String, String> choice = new HashMap<>();
  private final JvmMarkers markers;
  private volatile int partition = Transport.NO_PARTITION;

  /** The batches before this sequence have had their checkpoint. */
  private volatile long checkpointed;

  MarkedBatches(Backlog backlog, PublisherSettings settings, JvmMarkers markers) {
    this.backlog = backlog;
    this.markers = markers;
    for (String key : Arrays.asList(NAMESPACE, APPLICATION, PROGRAM)) {
      choice.put(key, settings.get(key, ""));
    }
    choice.values().removeIf(String::isEmpty);
  }

  void beforeSending(Batch batch, int toPartition) {
    if (batch.source == source().id()) {
      partition = toPartition;
      beforeLeavingMemory(batch);
    }
  }

  /** A batch that outlives the JVM must be in the markers, or its lines would be stored twice. */
  void beforeLeavingMemory(Batch batch) {
    if (batch.sequence >= checkpointed) {
      long finished = backlog.mark();
      markers.checkpoint(false);
      checkpointed = finished;
    }
  }

  void afterSending() {
    markers.settle();
  }

  @Override
  public Source source() {
    return backlog.source();
  }

  @Override
  public Map<String, String> choice() {
    return choice;
  }

  @Override
  public int partition() {
    return partition;
  }

  @Override
  public long end(boolean seal) {
    return backlog.end(seal);
  }

  @Override
  public long settled() {
    return backlog.oldestSequence();
  }

  @Override
  public byte @Nullable [] record(long sequence) {
    return backlog.recordOf(sequence);
  }

  @Override
  public long dropped() {
    return backlog.droppedEver();
  }

  @Override
  public long undeliverable() {
    return backlog.undeliverableEver();
  }
}
