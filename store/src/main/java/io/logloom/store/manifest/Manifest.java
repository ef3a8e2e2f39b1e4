package io.logloom.store.manifest;

import io.logloom.core.FormatVersion;
import io.logloom.core.event.Retention;
import io.logloom.core.ingest.SeenSource;
import io.logloom.core.kafka.PartitionPosition;
import io.logloom.core.kafka.TopicState;
import io.logloom.record.StreamId;
import io.logloom.store.counts.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One state of a partition's files.
 *
 * @param sequence rises by one with every commit; 0 before the first
 * @param parent the name of the manifest before this one
 * @param position how far the topic has been saved
 * @param recent oldest first
 * @param sealedThrough a namespace's rows in recent files up to this sequence are in sealed files
 *     too, and no longer count. 0.1.0 named streams
 * @param days for each day of receipt, its sealed files
 * @param moves committed, and possibly not yet carried out; in order
 * @param sourceList only in 0.1.0's, in place of {@code sourceFiles}: the name of a {@link
 *     SourceList}
 * @param sourceFiles oldest first; a later one overrides an earlier one
 * @param sources those that have changed since the latest file
 * @param counts of the levels of all events that it has ever saved
 * @param retention a copy of the latest that its owner knew, in case ZooKeeper's is lost
 */
@FormatVersion(2)
public record Manifest(
    int partition,
    long epoch,
    long sequence,
    @Nullable String parent,
    PartitionPosition position,
    List<RecentFile> recent,
    Map<String, Long> sealedThrough,
    SortedMap<String, Day> days,
    List<Move> moves,
    @Nullable String sourceList,
    List<SourceFile> sourceFiles,
    List<SeenSource> sources,
    Losses losses,
    Counts counts,
    @Nullable Retention retention) {

  public Manifest {
    sourceFiles = Objects.requireNonNullElse(sourceFiles, List.of());
    counts = Objects.requireNonNullElse(counts, Counts.NONE);
  }

  /** A rename, with paths from the store's root. */
  public record Move(String from, String to) {}

  /**
   * Enough of a day for most reads to pass it by.
   *
   * @param list the name of its {@link DayList}
   * @param firstTime the earliest of its events' own times
   */
  public record Day(String list, long firstTime, long lastTime) {
    public static Day of(String list, List<SealedFile> files) {
      LongSummaryStatistics times =
          files.stream()
              .flatMap(file -> file.streams().stream())
              .flatMapToLong(part -> LongStream.of(part.firstTime(), part.lastTime()))
              .summaryStatistics();
      return new Day(list, times.getMin(), times.getMax());
    }
  }

  /** The sealed files of one partition and day. */
  @FormatVersion(2)
  public record DayList(List<SealedFile> files) {}

  /** A block of a source file, or all the sources that a partition of 0.1.0 has seen. */
  public record SourceList(List<SeenSource> sources) {}

  public static Manifest empty(int partition) {
    return new Manifest(
        partition,
        0,
        0,
        null,
        PartitionPosition.at("", 0),
        List.of(),
        Map.of(),
        new TreeMap<>(),
        List.of(),
        null,
        List.of(),
        List.of(),
        Losses.NONE,
        Counts.NONE,
        null);
  }

  /** The names of its lists and count tables. */
  public List<String> documents() {
    List<String> names = new ArrayList<>();
    days.values().forEach(day -> names.add(day.list()));
    counts.spans().forEach(span -> names.addAll(span.documents()));
    if (sourceList != null) {
      names.add(sourceList);
    }
    return names;
  }

  /** Whether the stream's rows in this file count, rather than their sealed copies. */
  public boolean isLive(RecentFile file, StreamId stream) {
    return sealedThrough.isEmpty()
        || (file.sequence() > sealedThrough.getOrDefault(stream.namespace(), 0L)
            && file.sequence() > sealedThrough.getOrDefault(stream.toString(), 0L));
  }

  /** Whether every record before {@code offset} is in a sealed file that other engines can see. */
  public boolean hasSealed(String topicId, long offset) {
    return TopicState.isSameTopic(position.topicId(), topicId)
        && position.offset() >= offset
        && moves.isEmpty()
        && recent.stream().noneMatch(file -> file.firstOffset() < offset);
  }
}
