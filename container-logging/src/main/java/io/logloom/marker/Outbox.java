package io.logloom.marker;

import io.logloom.record.Source;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A publisher's batches, which are numbered from 0 by their <em>sequence</em>. Thread-safe. */
public interface Outbox {
  Source source();

  /** The parts of the source's stream that were set, and not detected. */
  Map<String, String> choice();

  /** Where the batches are sent, or a negative number before the first is. */
  int partition();

  /**
   * The sequence after the batches that have all events so far.
   *
   * @param seal whether to finish the last of them now
   */
  long end(boolean seal);

  /** The batches before this sequence are in Kafka, unless they are {@link #undeliverable}. */
  long settled();

  /** A finished batch's record, or null if it is no longer in memory. */
  byte @Nullable [] record(long sequence);

  /** How many events were dropped before they got into a batch. */
  long dropped();

  /** How many events were dropped with their batch. They are counted before it is settled. */
  long undeliverable();
}
