package io.logloom.core.kafka;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/** Reads chosen partitions of the topic from chosen offsets. For one thread. */
public interface Journal extends Closeable {
  /** Told, in order, what a poll found. It may start and stop partitions meanwhile. */
  interface Listener {
    void record(JournalRecord record) throws IOException;

    /** Everything before {@code offset} has been given. Not every offset holds a record. */
    void reached(int partition, long offset) throws IOException;

    /** Kafka does not have the offset that was next. Reading goes on at its earliest. */
    void jumped(int partition, long missing, long earliest) throws IOException;
  }

  /** Reads a partition from {@code offset} on, wherever it was being read before. */
  void start(int partition, long offset);

  void stop(int partition);

  /** Gives the listener what has arrived, waiting a while if that is nothing. */
  void poll(Duration patience, Listener listener) throws IOException;
}
