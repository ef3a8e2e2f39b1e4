package io.logloom.master.api.logs;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.core.event.Retention;
import io.logloom.record.StreamId;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.parquet.StreamSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Counts the events, saved or not, that a change of retention would remove. It opens only the files
 * that would be removed in part.
 */
final class RemovalCount implements BatchSink, ReadListener {
  private final Retention before;
  private final Retention after;
  private final long now;
  private final List<String> notices = new ArrayList<>();

  /** The reader's threads ask for them too. */
  private final Map<StreamId, Long> cutoffs = new ConcurrentHashMap<>();

  private long events;
  private long bytes;

  RemovalCount(Retention before, Retention after, long now) {
    this.before = before;
    this.after = after;
    this.now = now;
  }

  Selection selection() {
    return Selection.of(new Target.Streams(stream -> cutoff(stream) != Long.MIN_VALUE));
  }

  long events() {
    return events;
  }

  /** Of the files' parts that go whole. */
  long bytes() {
    return bytes;
  }

  List<String> notices() {
    return notices;
  }

  @Override
  public Set<Part> needs() {
    return Set.of(Part.ORIGIN, Part.RECEIVED);
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    for (int row : rows) {
      events += batch.received.get(row) < cutoff(batch.originOf(row).stream()) ? 1 : 0;
    }
  }

  @Override
  public boolean addAll(StreamSummary summary) {
    long cutoff = cutoff(summary.stream());
    if (summary.lastReceived() < cutoff) {
      events += summary.events();
      bytes += summary.bytes();
      return true;
    }
    return summary.firstReceived() >= cutoff;
  }

  @Override
  public void notice(String text) {
    notices.add("Some events are not counted. " + text);
  }

  /** What is lost already cannot be removed. */
  @Override
  public void gap(String text) {}

  /** The stream's new cutoff, or the least number if the change takes nothing from it. */
  private long cutoff(StreamId stream) {
    return cutoffs.computeIfAbsent(
        stream,
        any -> {
          long cutoff = after.cutoff(stream, now);
          return cutoff > before.cutoff(stream, now) ? cutoff : Long.MIN_VALUE;
        });
  }
}
