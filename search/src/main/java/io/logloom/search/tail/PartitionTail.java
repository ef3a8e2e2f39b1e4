package io.logloom.search.tail;

import io.logloom.core.column.LongColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.IngestRules;
import io.logloom.core.ingest.PartitionCursor;
import io.logloom.core.ingest.SeenEvents;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.kafka.Discontinuity;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.store.Store;
import io.logloom.store.manifest.Manifest;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One partition's records from some checkpoint on, decoded for all origins under one set of rules.
 * A record gives the same events wherever decoding began, so this serves the reads of later
 * checkpoints too. For one thread at a time.
 */
final class PartitionTail {
  private final Store store;
  private final TailMemory memory;
  private final IngestRules rules;
  private final PartitionCursor cursor;
  private final Deque<Segment> segments = new ArrayDeque<>();
  private final List<Discontinuity> jumps = new ArrayList<>();

  /** The latest range whose manifest the cursor looks sources up in. */
  private TailRange base;

  /** The events of earlier records may be gone. */
  private long firstOffset;

  private EventBatch batch = new EventBatch();
  private LongColumn offsets = new LongColumn();
  private @Nullable String doubt;
  private boolean isObsolete;

  /** It has not seen some records that later files may hold, so it may not know their resends. */
  private boolean hasMissedRecords;

  PartitionTail(TailRange range, IngestRules rules, Store store, TailMemory memory) {
    this.store = store;
    this.memory = memory;
    this.rules = rules;
    this.base = range;
    this.firstOffset = range.start().offset();
    PartitionPosition saved = range.manifest().position();
    this.hasMissedRecords =
        firstOffset != saved.offset() || !range.start().logId().equals(saved.logId());
    this.cursor =
        new PartitionCursor(
            range.partition(), range.start(), seenAt(range.manifest(), List.of()), origin -> true);
  }

  PartitionCursor cursor() {
    return cursor;
  }

  PartitionPosition position() {
    return cursor.position();
  }

  /** Whether it has the range's events, or will have them once it has been read further. */
  boolean serves(TailRange range, IngestRules wanted) {
    boolean sameFiles = range.manifest().sequence() == base.manifest().sequence();
    return !isObsolete
        && rules.equals(wanted)
        && position().logId().equals(range.start().logId())
        && base.skips() == range.skips()
        && (sameFiles || (doubt == null && !hasMissedRecords))
        && (range.skips() || firstOffset <= range.start().offset());
  }

  /** Whether there is nothing more to wait for, up to this offset. */
  boolean hasReached(long end) {
    return isObsolete || position().offset() >= end;
  }

  /** Forgets the sources that a later manifest has, and no longer needs the earlier one's files. */
  void rebase(TailRange range) {
    long saved = range.start().offset();
    if (range.manifest().sequence() > base.manifest().sequence() && saved <= position().offset()) {
      List<SeenSource> later =
          cursor.seen().changed().stream().filter(source -> source.lastOffset() >= saved).toList();
      cursor.replaceSeen(seenAt(range.manifest(), later));
      base = range;
    }
  }

  void read(KafkaRecord record) throws IOException {
    cursor.read(record, rules, batch);
    while (offsets.size() < batch.size()) {
      offsets.add(record.offset());
    }
    if (batch.usedBytes() >= Page.FULL_BYTES) {
      finishPage();
    }
  }

  /** Once Kafka gives offsets out again, it only serves the reads that had begun before. */
  void jumped(Discontinuity jump) {
    jumps.add(jump);
    hasMissedRecords = true;
    isObsolete |= jump.cause() != Discontinuity.Cause.DELETED;
  }

  /** Of the page that is being filled, which the memory does not count yet. */
  long pendingBytes() {
    return batch.allocatedBytes();
  }

  void finishPage() {
    if (batch.size() > 0) {
      Page page = Page.of(cursor.partition(), batch, offsets);
      Segment last = segments.peekLast();
      // One that is saved in part is to go with the next checkpoint.
      if (last == null
          || last.extent().offsets().lowerEndpoint() < firstOffset
          || !memory.append(last, page)) {
        segments.add(memory.begin(page));
      }
      batch = new EventBatch();
      offsets = new LongColumn();
    }
  }

  /** The segments with events from this offset on, for the caller to release. */
  List<Segment.Extent> hold(long start) {
    finishPage();
    List<Segment.Extent> extents =
        segments.stream()
            .map(Segment::extent)
            .filter(extent -> extent.offsets().upperEndpoint() > start)
            .toList();
    extents.forEach(extent -> memory.hold(extent.segment()));
    return extents;
  }

  /** Those that a reader from this offset on would have met. */
  List<Discontinuity> jumpsAfter(long start) {
    return jumps.stream().filter(jump -> isObsolete || jump.to().offset() > start).toList();
  }

  /** Why resends may not have been recognised. */
  Optional<String> doubt() {
    return Optional.ofNullable(doubt);
  }

  /** For a follower to go on from here. */
  TailReader.Start end() {
    return new TailReader.Start(base.manifest(), position(), cursor.seen().changed());
  }

  /** Whether a read that has yet to come may use it. */
  boolean isWorthKeeping() {
    return !isObsolete && doubt == null;
  }

  void dropBefore(long offset) {
    firstOffset = Math.max(firstOffset, Math.min(offset, position().offset()));
    while (!segments.isEmpty()
        && segments.getFirst().extent().offsets().upperEndpoint() <= firstOffset) {
      memory.release(segments.removeFirst());
    }
  }

  void release() {
    segments.forEach(memory::release);
    segments.clear();
  }

  private SeenEvents seenAt(Manifest manifest, List<SeenSource> later) {
    return TailReader.seenAt(
        manifest,
        Stream.concat(manifest.sources().stream(), later.stream()).toList(),
        store,
        notice -> doubt = notice);
  }
}
