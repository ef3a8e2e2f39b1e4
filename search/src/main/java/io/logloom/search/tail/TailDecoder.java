package io.logloom.search.tail;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.search.plan.ClusterState;
import io.logloom.store.Store;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes the records that reads are waiting for, once for them all, with one consumer. It has no
 * thread: the waiting reads take short turns, each of which does everybody's work. No code of a
 * read runs during a turn, so a stalled client holds nobody up.
 *
 * <p>A partition mostly has one {@link PartitionTail}. It has more while reads overlap that began
 * under different rules, or before and after Kafka replaced its log.
 */
final class TailDecoder {
  private static final Logger LOG = LoggerFactory.getLogger(TailDecoder.class);
  private static final Duration TURN = Duration.ofMillis(100);
  private static final long MAX_PENDING_BYTES = 16 << 20;

  private final ClusterState cluster;
  private final Store store;
  final TailMemory memory;
  private final Set<Request> requests = ConcurrentHashMap.newKeySet();
  private final AtomicLong requestCount = new AtomicLong();

  private final ReentrantLock lock = new ReentrantLock(/* fair= */ true);

  // Of the polls that gave records. They are written under the lock.
  private final AtomicLong recordCount = new AtomicLong();
  private final AtomicLong busyNanos = new AtomicLong();

  // The lock guards the rest, and all that requests know of tails.

  /** By partition, oldest first. */
  private final ListMultimap<Integer, PartitionTail> tails =
      MultimapBuilder.treeKeys().arrayListValues().build();

  /** How many requests there had been when Kafka last had all that the tail has read. */
  private final Map<PartitionTail, Long> confirmedAt = new HashMap<>();

  /** The tails that the consumer is reading. */
  private final Map<Integer, PartitionTail> active = new HashMap<>();

  private @Nullable TopicCursor consumer;

  TailDecoder(ClusterState cluster, Store store, TailMemory memory) {
    this.cluster = cluster;
    this.store = store;
    this.memory = memory;
  }

  /** From now on, nothing is dropped from these offsets on, by partition. */
  Request begin(IngestRules rules, Map<Integer, Long> starts) {
    Request request = new Request(rules, starts);
    requests.add(request);
    return request;
  }

  /** About how many records it decodes in this time, as it has so far. */
  long recordsIn(Duration time) {
    return (long) ((double) recordCount.get() * time.toNanos() / Math.max(1, busyNanos.get()));
  }

  /** Drops all that no request is using. */
  void clear() {
    if (lock.tryLock()) {
      try {
        List.copyOf(tails.values()).stream().filter(tail -> !isUsed(tail)).forEach(this::drop);
        readOnly(behind());
      } finally {
        lock.unlock();
      }
    }
  }

  /** One read's wait for its records. For that read's thread. */
  final class Request implements AutoCloseable {
    private final IngestRules rules;
    private final long number = requestCount.incrementAndGet();

    private final Map<TailRange, PartitionTail> used =
        new TreeMap<>(Comparator.comparingInt(TailRange::partition));
    private volatile Map<Integer, Long> starts;
    private List<TailRange> ranges = List.of();
    private long progress = -1;
    private Deadline stall = stallDeadline();
    private @Nullable String problem;
    private @Nullable String overflow;

    private Request(IngestRules rules, Map<Integer, Long> starts) {
      this.rules = rules;
      this.starts = starts;
    }

    /** To be called once, before the first turn. It includes the empty ranges. */
    void want(List<TailRange> all) {
      Map<Integer, Long> offsets = new HashMap<>();
      all.forEach(range -> offsets.put(range.partition(), range.start().offset()));
      starts = offsets;
      ranges = all.stream().filter(range -> !range.isEmpty()).toList();
    }

    /**
     * Works or waits for a moment. Once there is nothing more to wait for, it shows the visitor
     * each range's tail, and returns true.
     */
    boolean takeTurn(BiConsumer<TailRange, PartitionTail> visitor) throws IOException {
      if (!acquire()) {
        return false;
      }
      try {
        dropSaved(starts);
        attach();
        Deadline turn = Deadline.after(TURN, cluster.ticker()::read);
        while (!isOver()) {
          decodeSome();
          if (turn.hasPassed() && !isOver()) {
            return false;
          }
        }
        visit(visitor);
        return true;
      } finally {
        lock.unlock();
      }
    }

    /** Where its tails' segments are to be released. */
    TailMemory memory() {
      return memory;
    }

    /** Why the wait has ended without all records. */
    Optional<String> problem() {
      return Optional.ofNullable(problem);
    }

    /** Why there was no room for all records. That is no {@link #problem} yet. */
    Optional<String> overflow() {
      return Optional.ofNullable(overflow);
    }

    /** Shows the visitor the tails as they are, unless another request's turn takes too long. */
    void giveUp(BiConsumer<TailRange, PartitionTail> visitor) throws IOException {
      if (acquire()) {
        try {
          visit(visitor);
        } finally {
          lock.unlock();
        }
      }
    }

    /** If another request has the turn, that one tidies up in the end. */
    @Override
    public void close() {
      if (requests.remove(this) && lock.tryLock()) {
        try {
          dropSaved(starts);
          readOnly(behind());
        } finally {
          lock.unlock();
        }
      }
    }

    private void visit(BiConsumer<TailRange, PartitionTail> visitor) {
      Maps.filterValues(used, confirmedAt::containsKey).forEach(visitor);
    }

    /** Finds or begins a tail for each range. */
    private void attach() {
      List<TailRange> unattached = ranges.stream().filter(this::lacksTail).toList();
      Map<Integer, PartitionTail> found = new HashMap<>();
      for (TailRange range : unattached) {
        used.remove(range);
        Lists.reverse(tails.get(range.partition())).stream()
            .filter(tail -> tail.serves(range, rules))
            .findFirst()
            .ifPresent(tail -> found.put(range.partition(), tail));
      }
      try {
        confirm(Maps.filterValues(found, tail -> confirmedAt.getOrDefault(tail, 0L) < number));
      } catch (IOException e) {
        problem = TailReader.MISSING + ". " + e.getMessage();
        return;
      }
      for (TailRange range : unattached) {
        PartitionTail tail = found.get(range.partition());
        if (tail == null || !tail.serves(range, rules)) {
          tail = new PartitionTail(range, rules, store, memory);
          tails.put(range.partition(), tail);
          confirmedAt.put(tail, requestCount.get());
        }
        used.put(range, tail);
      }
      used.forEach((range, tail) -> tail.rebase(range));
    }

    private boolean lacksTail(TailRange range) {
      return !confirmedAt.containsKey(used.get(range));
    }

    private boolean isOver() {
      return problem != null || overflow != null || missing().isEmpty();
    }

    private List<Integer> missing() {
      return ranges.stream()
          .filter(range -> !requireNonNull(used.get(range)).hasReached(range.end()))
          .map(TailRange::partition)
          .toList();
    }

    private void decodeSome() throws IOException {
      try {
        poll();
      } catch (TailMemory.FullException e) {
        overflow = e.getMessage();
        return;
      }
      // An older tail of a partition is read first, so that counts as progress too.
      List<Integer> missing = missing();
      long before = progress;
      progress =
          missing.stream()
              .flatMap(partition -> tails.get(partition).stream())
              .mapToLong(tail -> tail.position().offset())
              .sum();
      stall = progress == before ? stall : stallDeadline();
      if (!missing.isEmpty() && stall.hasPassed()) {
        problem = TailReader.stallOf(missing);
      }
    }
  }

  private boolean acquire() throws InterruptedIOException {
    try {
      return lock.tryLock(2 * TURN.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The read was interrupted");
    }
  }

  private Deadline stallDeadline() {
    return Deadline.after(TailReader.STALL_LIMIT, cluster.ticker()::read);
  }

  /** Asks Kafka whether it still has what these tails have read. */
  private void confirm(Map<Integer, PartitionTail> asked) throws IOException {
    if (!asked.isEmpty()) {
      long count = requestCount.get();
      PositionCheck.of(cluster, Maps.transformValues(asked, PartitionTail::position))
          .jumps()
          .forEach(
              (partition, jump) -> {
                if (jump.cause() != Discontinuity.Cause.DELETED) {
                  requireNonNull(asked.get(partition)).jumped(jump);
                }
              });
      asked.values().forEach(tail -> confirmedAt.put(tail, count));
    }
  }

  /** Drops the events before these offsets that no request needs. Later ones have them in files. */
  private void dropSaved(Map<Integer, Long> saved) {
    for (PartitionTail tail : List.copyOf(tails.values())) {
      int partition = tail.cursor().partition();
      long start = saved.getOrDefault(partition, 0L);
      for (Request request : requests) {
        start = Math.min(start, request.starts.getOrDefault(partition, 0L));
      }
      boolean isLatest = Lists.reverse(tails.get(partition)).indexOf(tail) == 0;
      // The savers may overtake a tail that is in use. Its requests then begin one further on.
      if (tail.hasReached(start) && (isUsed(tail) || (isLatest && tail.isWorthKeeping()))) {
        tail.dropBefore(start);
      } else {
        drop(tail);
      }
    }
  }

  private boolean isUsed(PartitionTail tail) {
    return requests.stream().anyMatch(request -> request.used.containsValue(tail));
  }

  private void drop(PartitionTail tail) {
    tails.remove(tail.cursor().partition(), tail);
    confirmedAt.remove(tail);
    tail.release();
  }

  /** For each partition, the oldest tail that a request is waiting for. */
  private Map<Integer, PartitionTail> behind() {
    Map<Integer, PartitionTail> behind = new TreeMap<>();
    for (Request request : requests) {
      request.used.forEach(
          (range, tail) -> {
            List<PartitionTail> all = tails.get(range.partition());
            if (all.contains(tail) && !tail.hasReached(range.end())) {
              behind.merge(
                  range.partition(), tail, (a, b) -> all.indexOf(a) < all.indexOf(b) ? a : b);
            }
          });
    }
    return behind;
  }

  private void poll() throws IOException {
    if (tails.values().stream().mapToLong(PartitionTail::pendingBytes).sum() > MAX_PENDING_BYTES) {
      tails.values().forEach(PartitionTail::finishPage);
    }
    readOnly(behind());
    long records = recordCount.get();
    long began = cluster.ticker().read();
    try {
      requireNonNull(consumer).poll(TURN, new Records());
    } catch (IOException e) {
      // The consumer may be past records that the tails have not had.
      readOnly(Map.of());
      throw e;
    } catch (RuntimeException | Error e) {
      // A record may have been decoded in part.
      active.values().forEach(this::drop);
      readOnly(Map.of());
      throw e;
    } finally {
      busyNanos.addAndGet(recordCount.get() == records ? 0 : cluster.ticker().read() - began);
    }
  }

  /** With no tail to read, there is no consumer. */
  private void readOnly(Map<Integer, PartitionTail> wanted) {
    if (!wanted.isEmpty()) {
      TopicCursor cursors = consumer != null ? consumer : new TopicCursor(cluster.openReader());
      consumer = cursors;
      active.keySet().stream().filter(id -> !wanted.containsKey(id)).forEach(cursors::remove);
      wanted.values().stream()
          .filter(tail -> !active.containsValue(tail))
          .forEach(tail -> cursors.add(tail.cursor()));
    } else if (consumer != null) {
      try {
        consumer.close();
      } catch (IOException | RuntimeException e) {
        LOG.debug("Cannot close a consumer", e);
      }
      consumer = null;
    }
    active.clear();
    active.putAll(wanted);
  }

  private final class Records implements TopicCursor.Listener {
    @Override
    public void record(PartitionCursor cursor, KafkaRecord record) throws IOException {
      memory.enforceLimit();
      requireNonNull(active.get(cursor.partition())).read(record);
      recordCount.incrementAndGet();
    }

    @Override
    public void jumped(PartitionCursor cursor, Discontinuity jump) {
      requireNonNull(active.get(cursor.partition())).jumped(jump);
    }
  }
}
