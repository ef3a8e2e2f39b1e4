package io.logloom.publish;

import io.logloom.record.RecordEncoder;
import io.logloom.record.StreamId;

/** A finished record in memory, with what is needed to send it or to count its loss. */
final class Batch {
  final long source;
  final StreamId stream;

  /** The container whose partition the source takes, or empty for its stream's partition. */
  final String container;

  /** Its index among the batches of its source. */
  final long sequence;

  final int events;
  final byte[] record;

  Batch(long source, StreamId stream, String container, long sequence, int events, byte[] record) {
    this.source = source;
    this.stream = stream;
    this.container = container;
    this.sequence = sequence;
    this.events = events;
    this.record = record;
  }

  boolean isFull() {
    return record.length >= RecordEncoder.FULL_BYTES;
  }
}
