package io.logloom.core.ingest;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events that one partition has taken, by source, so that a resend is recognised in whatever
 * order it comes. It holds the sources that have changed, and looks up the others in the store as
 * their records come. For one thread.
 */
public final class SeenEvents {
  /** Of one source. Only one that skips numbers has so many. */
  private static final int MAX_RANGES = 4_096;

  /** Fewer, so that they need not be chosen again for the next record. */
  private static final int RANGES_KEPT = MAX_RANGES * 3 / 4;

  private static final int MAX_SOURCES_IN_ZNODE = 500;
  private static final int MAX_RANGES_IN_ZNODE = 5_000;

  /** A file has a range for each stretch of its numbers, and fewer stretches than this. */
  private static final int USUAL_RANGES = 200;

  /** A reader without end needs only those that the savers may not have stored yet. */
  private static final int MAX_FOLLOWED_SOURCES = 5_000;

  private final SourceLookup stored;
  private final boolean following;

  /** The one that changed last comes last. */
  private final Map<Long, SeenSource> changed = new LinkedHashMap<>();

  private SeenEvents(Collection<SeenSource> latest, SourceLookup stored, boolean following) {
    this.stored = stored;
    this.following = following;
    latest.forEach(this::put);
  }

  /** With nothing stored behind these. */
  public static SeenEvents of(Collection<SeenSource> sources) {
    return at(sources, SourceLookup.NONE);
  }

  /** For a reader that begins exactly where {@code stored} ends. {@code latest} overrides that. */
  public static SeenEvents at(Collection<SeenSource> latest, SourceLookup stored) {
    return new SeenEvents(latest, stored, false);
  }

  /**
   * For a reader that goes on without end, ahead of the savers or behind them. It holds only the
   * latest sources, and of what is stored it uses only what came before the record at hand.
   */
  public static SeenEvents following(Collection<SeenSource> latest, SourceLookup stored) {
    return new SeenEvents(
        latest.stream().sorted(Comparator.comparingLong(SeenSource::lastReceived)).toList(),
        stored,
        true);
  }

  public boolean isFollowing() {
    return following;
  }

  public List<SeenSource> changed() {
    return List.copyOf(changed.values());
  }

  /** The numbers of a source that would be dropped now, as ascending pairs of bounds. */
  public List<Long> rangesOf(long key, Retention retention, long now) throws IOException {
    SeenSource own = changed.get(key);
    return rangesOf(own != null ? own : stored.find(key, any -> true), retention, now);
  }

  /**
   * The latest of these readers' sources that are not too old for a resend, as many as fit into a
   * znode beside other things. One with unusually many ranges gets half of the room that is left.
   */
  public static List<SeenSource> latestOf(
      Stream<SeenEvents> readers, Retention retention, long now) {
    List<SeenSource> latest = new ArrayList<>();
    Set<Long> keys = new HashSet<>();
    int room = MAX_RANGES_IN_ZNODE;
    for (SeenSource source :
        readers
            .flatMap(reader -> reader.changed.values().stream())
            .sorted(Comparator.comparingLong(SeenSource::lastReceived).reversed())
            .toList()) {
      if (latest.size() == MAX_SOURCES_IN_ZNODE || room == 0) {
        break;
      }
      if (source.isForgotten(retention, now) || !keys.add(source.id())) {
        continue;
      }
      int share = Math.max(room / 2, Math.min(room, USUAL_RANGES));
      List<Long> bounds = NumberRanges.keep(source.ranges(), share, Long.MAX_VALUE);
      latest.add(source.withRanges(bounds));
      room -= bounds.size() / 2;
    }
    return latest;
  }

  /** What {@link #take} needs from the store for these runs of numbers. It changes nothing. */
  @Nullable SeenSource lookUp(long key, List<Range<Long>> runs, KafkaRecord record)
      throws IOException {
    SeenSource own = changed.get(key);
    if (runs.isEmpty()) {
      return null;
    }
    if (!following) {
      return own != null ? null : stored.find(key, any -> true);
    }
    // It may lack the source's earlier numbers, so it asks unless the record continues a range.
    boolean continues =
        own != null && Collections.binarySearch(own.ranges(), runs.get(0).lowerEndpoint()) % 2 == 1;
    return continues ? null : stored.find(key, source -> source.precedes(record));
  }

  /**
   * Takes runs of numbers, and returns for each the parts that were new. The time of receipt
   * decides what is forgotten, so a replay comes to the same result.
   */
  List<Set<Range<Long>>> take(
      Resource source,
      @Nullable SeenSource lookedUp,
      List<Range<Long>> runs,
      KafkaRecord record,
      Retention retention) {
    long received = record.received();
    List<Long> bounds =
        union(
            rangesOf(lookedUp, retention, received),
            rangesOf(changed.get(source.key()), retention, received));
    List<Set<Range<Long>>> fresh = new ArrayList<>();
    for (Range<Long> run : runs) {
      fresh.add(add(run, bounds));
    }
    if (!Iterables.all(fresh, Set::isEmpty)) {
      if (bounds.size() > 2 * MAX_RANGES) {
        bounds = NumberRanges.keep(bounds, RANGES_KEPT, runs.get(runs.size() - 1).lowerEndpoint());
      }
      StreamId fileOf = source.origin().file().isEmpty() ? null : source.origin().stream();
      put(new SeenSource(source.key(), fileOf, received, record.offset(), bounds));
    }
    return fresh;
  }

  private void put(SeenSource source) {
    changed.remove(source.id());
    changed.put(source.id(), source);
    if (following && changed.size() > MAX_FOLLOWED_SOURCES) {
      changed.remove(changed.keySet().iterator().next());
    }
  }

  private static List<Long> rangesOf(@Nullable SeenSource source, Retention retention, long now) {
    return source == null || source.isForgotten(retention, now) ? List.of() : source.ranges();
  }

  private static List<Long> union(List<Long> some, List<Long> others) {
    if (some.isEmpty()) {
      return new ArrayList<>(others);
    }
    List<Long> bounds = new ArrayList<>(some);
    Lists.partition(others, 2)
        .forEach(pair -> add(Range.closedOpen(pair.get(0), pair.get(1)), bounds));
    return bounds;
  }

  /** Adds a range to ascending pairs of bounds, and returns the parts that they lacked. */
  private static Set<Range<Long>> add(Range<Long> offered, List<Long> bounds) {
    // Nearly always, a record goes on where the last one ended.
    if (!bounds.isEmpty() && bounds.get(bounds.size() - 1).equals(offered.lowerEndpoint())) {
      bounds.set(bounds.size() - 1, offered.upperEndpoint());
      return Set.of(offered);
    }
    List<Long> touched = pairsAround(offered, bounds);
    RangeSet<Long> fresh = TreeRangeSet.create(Set.of(offered));
    Range<Long> joined = offered;
    for (int i = 0; i < touched.size(); i += 2) {
      Range<Long> seen = Range.closedOpen(touched.get(i), touched.get(i + 1));
      fresh.remove(seen);
      joined = joined.span(seen);
    }
    touched.clear();
    Collections.addAll(touched, joined.lowerEndpoint(), joined.upperEndpoint());
    return fresh.asRanges();
  }

  /** A view of the pairs that overlap or adjoin a range. */
  private static List<Long> pairsAround(Range<Long> range, List<Long> bounds) {
    int low = Collections.binarySearch(bounds, range.lowerEndpoint());
    int high = Collections.binarySearch(bounds, range.upperEndpoint());
    int from = low < 0 ? -low - 1 : low;
    int to = high < 0 ? -high - 1 : high + 1;
    return bounds.subList(from - from % 2, to + to % 2);
  }
}
