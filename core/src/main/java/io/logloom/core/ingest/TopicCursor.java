package io.logloom.core.ingest;

import static java.util.Objects.requireNonNull;

import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicReader;
import io.logloom.core.kafka.TopicState;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One reader's {@link PartitionCursor}s, kept in step with a Kafka consumer. The reader decides
 * only what to do with each record, and how to report a {@code Discontinuity}. For one thread.
 */
public final class TopicCursor implements Closeable {
  /** Told, in order, what was found. It may add, pause and remove cursors meanwhile. */
  public interface Listener {
    /** The cursor stands before the record, until the listener has it {@code read} the record. */
    void record(PartitionCursor cursor, KafkaRecord record) throws IOException;

    /** The cursor has jumped already. */
    void jumped(PartitionCursor cursor, Discontinuity jump) throws IOException;

    /** Kafka has confirmed where the cursor stands. */
    default void confirmed(PartitionCursor cursor) {}
  }

  private final TopicReader reader;
  private final SortedMap<Integer, PartitionCursor> cursors = new TreeMap<>();

  /** It closes the reader when it is closed. */
  public TopicCursor(TopicReader reader) {
    this.reader = reader;
  }

  /** Reads a partition from this cursor on, in place of any earlier one. */
  public void add(PartitionCursor cursor) {
    cursors.put(cursor.partition(), cursor);
    reader.start(cursor.partition(), cursor.position());
  }

  public void remove(int partition) {
    cursors.remove(partition);
    reader.stop(partition);
  }

  /** Fetches no more of a partition, but keeps its cursor. */
  public void pause(int partition) {
    reader.stop(partition);
  }

  /**
   * Reads every partition from its cursor on. That ends a pause, and fetches again the records that
   * a failed poll did not deliver.
   */
  public void resume() {
    cursors.forEach((partition, cursor) -> reader.start(partition, cursor.position()));
  }

  /** A view of the cursors, by partition. */
  public SortedMap<Integer, PartitionCursor> partitions() {
    return Collections.unmodifiableSortedMap(cursors);
  }

  public PartitionCursor get(int partition) {
    return requireNonNull(cursors.get(partition));
  }

  /** Gives the listener what has arrived, waiting up to {@code timeout} if that is nothing. */
  public void poll(Duration timeout, Listener listener) throws IOException {
    reader.poll(timeout, new Dispatcher(listener));
  }

  /** Makes the cursors jump where they must, as {@link TopicReader#check} describes. */
  public TopicState check(Listener listener) throws IOException {
    return reader.check(new Dispatcher(listener));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private final class Dispatcher implements TopicReader.Listener {
    private final Listener listener;

    Dispatcher(Listener listener) {
      this.listener = listener;
    }

    @Override
    public void record(KafkaRecord record) throws IOException {
      listener.record(get(record.partition()), record);
    }

    @Override
    public void reached(int partition, PartitionPosition position) {
      PartitionCursor cursor = get(partition);
      cursor.advanceTo(position);
      listener.confirmed(cursor);
    }

    @Override
    public void jumped(int partition, Discontinuity jump) throws IOException {
      PartitionCursor cursor = get(partition);
      cursor.jump(jump);
      listener.jumped(cursor, jump);
    }
  }
}
