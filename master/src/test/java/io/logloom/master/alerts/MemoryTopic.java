package io.logloom.master.alerts;

import io.logloom.coordination.Checkpoint;
import io.logloom.core.decorate.Decoration;
import io.logloom.core.event.Retention;
import io.logloom.core.intake.IntakeRules;
import io.logloom.core.kafka.Journal;
import io.logloom.core.kafka.JournalRecord;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.Cluster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A topic of one partition that can be down or slow, with a clock that the test moves. */
final class MemoryTopic implements Cluster {
  long now = 1_800_000_000_000L;
  boolean down;
  boolean stalled;

  private final List<JournalRecord> records = new ArrayList<>();
  private int generation;

  void append(byte[] record) {
    records.add(new JournalRecord(0, records.size(), now, ByteBuffer.wrap(record)));
  }

  void createAnew() {
    records.clear();
    generation++;
  }

  @Override
  public TopicState topic() throws IOException {
    if (down) {
      throw new IOException("Kafka is down");
    }
    return new TopicState("topic-" + generation, List.of((long) records.size()));
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public Journal openJournal() {
    return new Journal() {
      private int next = Integer.MAX_VALUE;

      @Override
      public void start(int partition, long offset) {
        next = (int) offset;
      }

      @Override
      public void stop(int partition) {
        next = Integer.MAX_VALUE;
      }

      @Override
      public void poll(Duration patience, Listener listener) throws IOException {
        while (!down && !stalled && next < records.size()) {
          listener.record(records.get(next++));
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public IntakeRules rules() {
    return new IntakeRules(retention(), Decoration.NONE);
  }

  @Override
  public Retention retention() {
    return Retention.ofDays(7);
  }

  @Override
  public SortedMap<Integer, Checkpoint> checkpoints() {
    return new TreeMap<>();
  }

  @Override
  public Runnable keepFiles(Map<Integer, Long> sequences) {
    return () -> {};
  }
}
