package io.logloom.core.kafka;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/**
 * Reads chosen partitions of the topic from chosen positions. It gives only records that follow
 * from those: where the log has been replaced, the reader hears of a jump first. Readers of events
 * use it through a {@code TopicCursor}. For one thread.
 */
public interface TopicReader extends Closeable {
  /** Told, in order, what was found. It may start and stop partitions meanwhile. */
  interface Listener {
    void record(KafkaRecord record) throws IOException;

    /** Everything before this position has been given. Not every offset holds a record. */
    void reached(int partition, PartitionPosition position) throws IOException;

    void jumped(int partition, Discontinuity jump) throws IOException;
  }

  /** Reads a partition from {@code position} on, wherever it was being read before. */
  void start(int partition, PartitionPosition position);

  void stop(int partition);

  /** Gives the listener what has arrived, waiting a while if that is nothing. */
  void poll(Duration timeout, Listener listener) throws IOException;

  /**
   * Tells the listener of the started partitions that must jump, and returns the topic as it is
   * now. To be repeated every second or so: a log that was replaced may give a poll nothing.
   */
  TopicState check(Listener listener) throws IOException;
}
