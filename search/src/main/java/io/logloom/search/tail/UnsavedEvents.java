package io.logloom.search.tail;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import io.logloom.search.plan.ReadListener;
import io.logloom.search.plan.ReadPlan;
import io.logloom.search.plan.TimeLimit;
import io.logloom.search.scan.BatchSink;
import io.logloom.search.scan.SplitQueue;
import io.logloom.store.manifest.Manifest;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One read's part of the {@link SharedTail}: the events between its plan's files and the topic's
 * end. Once {@link #addTo} has found them, they stay until this is closed. For one thread.
 */
public final class UnsavedEvents implements AutoCloseable {
  /**
   * A time limit is shared out in sixths: four to wait for all records, one to decode the newest
   * instead, and one to search them.
   */
  private static final int SHARES = 6;

  private static final int MIN_NEWEST_RECORDS = 8;
  private static final Duration IDLE_INTERVAL = Duration.ofMillis(200);

  private record Held(TailRange range, Segment.Extent extent, TailMemory memory) {}

  private final SharedTail shared;
  private final ReadPlan plan;
  private final ReadListener listener;
  private final TailDecoder.Request request;
  private final Runnable releaseRecords;
  private final List<Held> held = new ArrayList<>();

  /** By partition, just past the events. */
  private final Map<Integer, TailReader.Start> ends = new TreeMap<>();

  private final Set<String> notices = new LinkedHashSet<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private List<Integer> unavailable = List.of();
  private RecordFilter wanted = RecordFilter.ALL;

  UnsavedEvents(SharedTail shared, ReadPlan plan, ReadListener listener) {
    this.shared = shared;
    this.plan = plan;
    this.listener = listener;
    for (Manifest manifest : plan.snapshot().manifests()) {
      ends.put(manifest.partition(), TailReader.Start.after(manifest));
    }
    this.request =
        shared.whole.begin(
            plan.rules(), Map.copyOf(Maps.transformValues(positions(), PartitionPosition::offset)));
    this.releaseRecords = shared.cluster.keepRecords(positions());
  }

  /** Leaves out the records before {@code from}, and those after {@code to} if that is given. */
  public void narrow(TopicPosition from, @Nullable TopicPosition to) {
    wanted =
        (partition, offset, received) ->
            !from.isAfter(partition, offset, received)
                && (to == null || to.isAfter(partition, offset, received));
  }

  /**
   * Waits until all that Kafka has now is decoded, and queues the plan's events for the sink. If
   * that would use up the time, it takes only the newest records. It says what is missing. Call it
   * once.
   *
   * @return the limit for the rest of the read, which leaves time to look at what was found
   */
  public TimeLimit addTo(SplitQueue splits, BatchSink sink, TimeLimit limit) throws IOException {
    if (limit.length().isZero()) {
      addOldestTo(splits, sink, limit);
      return limit;
    }
    TimeLimit rest = awaitWithin(limit);
    addHeldTo(splits, sink);
    return rest;
  }

  /** The same, but at the limit it takes what has been decoded, and fetches no record twice. */
  void addOldestTo(SplitQueue splits, BatchSink sink, TimeLimit limit) throws IOException {
    boolean inTime = await(request, findRanges(), limit::isReached);
    report();
    if (request.overflow().isPresent() && limit.length().isZero()) {
      readOverflow(sink);
    } else if (request.overflow().isPresent() || !inTime) {
      reportMissing(TailReader.UNSAVED, request.overflow(), limit);
    }
    addHeldTo(splits, sink);
  }

  /** Just past the events, by partition. */
  public Map<Integer, PartitionPosition> positions() {
    return Map.copyOf(Maps.transformValues(ends, TailReader.Start::position));
  }

  /** A reader of the records that come after these, for the caller to close. */
  public TailReader follow() {
    return new TailReader(
        shared.cluster, shared.store, plan, ends.values(), wanted, unavailable, listener);
  }

  /** Lets the topic be trimmed. */
  public void releaseRecords() {
    releaseRecords.run();
  }

  /** Lets the events go, but not yet Kafka's records. */
  public void releaseEvents() {
    held.forEach(each -> each.memory().release(each.extent().segment()));
    held.clear();
  }

  @Override
  public void close() {
    request.close();
    releaseEvents();
    releaseRecords();
  }

  /** One for each partition of the topic. Those that were added are read from their start. */
  private List<TailRange> findRanges() throws IOException {
    PositionCheck check;
    try {
      check = PositionCheck.of(shared.cluster, positions());
    } catch (IOException e) {
      listener.notice(TailReader.MISSING + ". " + e.getMessage());
      return List.of();
    }
    TopicState topic = check.topic();
    ends.keySet().removeIf(partition -> partition >= topic.partitions());
    List<TailRange> ranges = new ArrayList<>();
    for (int partition = 0; partition < topic.partitions(); partition++) {
      TailReader.Start saved = ends.get(partition);
      Manifest manifest = saved != null ? saved.manifest() : Manifest.empty(partition);
      PartitionPosition start =
          check.positions().getOrDefault(partition, PartitionPosition.at(topic.id(), 0));
      ends.put(partition, new TailReader.Start(manifest, start, manifest.sources()));
      ranges.add(new TailRange(manifest, start, topic.endOffsets().get(partition), false));
      Discontinuity jump = check.jumps().get(partition);
      if (jump != null) {
        listener.gap(TailReader.gapOf(partition, jump));
      }
    }
    unavailable = topic.unavailable();
    if (!unavailable.isEmpty()) {
      listener.notice(TailReader.missingOf(topic));
    }
    return ranges;
  }

  private void addHeldTo(SplitQueue splits, BatchSink sink) {
    SegmentScanner scanner =
        new SegmentScanner(shared.store, plan.filter(), wanted, splits, sink, listener);
    for (Held each : held) {
      // A range that skips has no exact start, and more is better.
      scanner.add(each.extent(), each.range().skips() ? 0 : each.range().start().offset());
    }
  }

  private TimeLimit awaitWithin(TimeLimit limit) throws IOException {
    Duration share = limit.length().dividedBy(SHARES);
    Deadline patience =
        after(Duration.ofNanos(limit.end().remainingNanos()).minus(share.multipliedBy(2)));
    List<TailRange> ranges = findRanges();
    if (await(request, ranges, patience::hasPassed) && request.overflow().isEmpty()) {
      report();
    } else {
      releaseEvents();
      takeNewest(ranges, shared.whole.recordsIn(share), limit);
    }
    return limit.end().remainingNanos() >= share.toNanos()
        ? limit
        : new TimeLimit(limit.length(), after(share));
  }

  /** Takes what has been decoded of the ranges, and closes the request. False if it was late. */
  private boolean await(TailDecoder.Request waiting, List<TailRange> ranges, BooleanSupplier isLate)
      throws IOException {
    BiConsumer<TailRange, PartitionTail> taker =
        (range, tail) -> take(range, tail, waiting.memory());
    try (waiting) {
      waiting.want(ranges);
      while (!ranges.stream().allMatch(TailRange::isEmpty) && !waiting.takeTurn(taker)) {
        if (isLate.getAsBoolean()) {
          waiting.giveUp(taker);
          return false;
        }
        listener.idle();
      }
      waiting.problem().ifPresent(notices::add);
      return true;
    }
  }

  /** About so many records, shared among the partitions. */
  private void takeNewest(List<TailRange> all, long records, TimeLimit limit) throws IOException {
    long each = records / all.stream().filter(range -> !range.isEmpty()).count();
    List<TailRange> ranges =
        all.stream().map(range -> range.last(Math.max(MIN_NEWEST_RECORDS, each))).toList();
    TailDecoder.Request newest = shared.newest.begin(plan.rules(), Map.of());
    boolean hasAll =
        await(newest, ranges, after(limit.length())::hasPassed) && newest.overflow().isEmpty();
    report();
    if (hasAll && ranges.stream().noneMatch(TailRange::skips)) {
      return;
    }
    String missing =
        hasAll
            ? "unsaved events that were received up to " + lastSkipped(ranges)
            : TailReader.UNSAVED;
    reportMissing(missing, request.overflow().or(newest::overflow), limit);
  }

  private void reportMissing(String missing, Optional<String> overflow, TimeLimit limit)
      throws IOException {
    if (overflow.isPresent()) {
      listener.notice(
          "The master cannot keep all unsaved events, since %s. So %s may be missing. A search with a timeout of 0 reads them all"
              .formatted(overflow.get(), missing));
    } else {
      limit.report(missing, listener);
    }
  }

  /** Gives the sink the records after those that are held, with a consumer of this read's own. */
  private void readOverflow(BatchSink sink) throws IOException {
    while (!Uninterruptibles.tryAcquireUninterruptibly(shared.overflowReaders, IDLE_INTERVAL)) {
      listener.idle();
    }
    try (TailReader own = follow()) {
      own.readToEnd(sink, TimeLimit.NONE);
      ends.putAll(own.ends());
    } finally {
      shared.overflowReaders.release();
    }
  }

  private Instant lastSkipped(List<TailRange> ranges) {
    Map<Integer, Long> firstReceipts = new HashMap<>();
    held.forEach(
        each -> firstReceipts.putIfAbsent(each.range().partition(), each.extent().firstReceived()));
    long now = shared.cluster.now();
    return Instant.ofEpochMilli(
        ranges.stream()
            .filter(TailRange::skips)
            .mapToLong(range -> firstReceipts.getOrDefault(range.partition(), now))
            .max()
            .orElse(now));
  }

  /** Runs in the decoder's turn, so it must not call the listener. */
  private void take(TailRange range, PartitionTail tail, TailMemory memory) {
    long start = range.start().offset();
    tail.hold(start).forEach(extent -> held.add(new Held(range, extent, memory)));
    tail.doubt().ifPresent(notices::add);
    tail.jumpsAfter(start).forEach(jump -> gaps.add(TailReader.gapOf(range.partition(), jump)));
    if (tail.hasReached(start)) {
      ends.put(range.partition(), tail.end());
    }
  }

  private void report() throws IOException {
    for (String gap : gaps) {
      listener.gap(gap);
    }
    for (String notice : notices) {
      listener.notice(notice);
    }
  }

  private Deadline after(Duration time) {
    return Deadline.after(time, shared.cluster.ticker()::read);
  }
}
