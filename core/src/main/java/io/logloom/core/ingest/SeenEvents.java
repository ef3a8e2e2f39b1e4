package io.logloom.core.ingest;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeRangeSet;
import io.logloom.core.event.Retention;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The events that one partition has taken, by source, so that a resend is recognised in whatever
 * order it comes. It is a large, shared base and the few sources that have changed since, because
 * each checkpoint stores it and each read copies it. For one thread.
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

  private Map<Long, SeenSource> base;
  private final Map<Long, SeenSource> changed = new HashMap<>();

  public SeenEvents(Map<Long, SeenSource> base, Collection<SeenSource> changed) {
    this.base = base;
    changed.forEach(source -> this.changed.put(source.id(), source));
  }

  public static SeenEvents of(Collection<SeenSource> sources) {
    return new SeenEvents(Map.of(), sources);
  }

  public List<SeenSource> changed() {
    return List.copyOf(changed.values());
  }

  public int baseSize() {
    return base.size();
  }

  public int size() {
    return Sets.union(base.keySet(), changed.keySet()).size();
  }

  /** The numbers of a source that would be dropped now, as ascending pairs of bounds. */
  public List<Long> rangesOf(long key, Retention retention, long now) {
    SeenSource known = changed.getOrDefault(key, base.get(key));
    return known == null || known.isForgotten(retention, now) ? List.of() : known.ranges();
  }

  /** All sources that are still to be remembered, as the next base. */
  public List<SeenSource> remembered(Retention retention, long now) {
    Map<Long, SeenSource> all = new HashMap<>(base);
    all.putAll(changed);
    return all.values().stream().filter(source -> !source.isForgotten(retention, now)).toList();
  }

  /** Forgets the sources that are too old for a resend, and returns what a znode can keep. */
  public List<SeenSource> compact(Retention retention, long now) {
    List<SeenSource> sources = remembered(retention, now);
    base = Maps.uniqueIndex(sources, SeenSource::id);
    changed.clear();
    return latestOf(sources);
  }

  /**
   * The latest of these, as many as fit into a znode beside other things. One with unusually many
   * ranges gets half of the room that is left.
   */
  static List<SeenSource> latestOf(List<SeenSource> sources) {
    List<SeenSource> latest = new ArrayList<>();
    int room = MAX_RANGES_IN_ZNODE;
    for (SeenSource source :
        sources.stream()
            .sorted(Comparator.comparingLong(SeenSource::lastReceived).reversed())
            .toList()) {
      if (latest.size() == MAX_SOURCES_IN_ZNODE || room == 0) {
        break;
      }
      int share = Math.max(room / 2, Math.min(room, USUAL_RANGES));
      List<Long> bounds = NumberRanges.keep(source.ranges(), share, Long.MAX_VALUE);
      latest.add(new SeenSource(source.id(), source.fileOf(), source.lastReceived(), bounds));
      room -= bounds.size() / 2;
    }
    return latest;
  }

  /**
   * Takes runs of numbers, and returns for each the parts that were new. The time of receipt
   * decides what is forgotten, so a replay comes to the same result.
   */
  List<Set<Range<Long>>> take(
      Resource source, List<Range<Long>> runs, long received, Retention retention) {
    List<Long> bounds = new ArrayList<>(rangesOf(source.key(), retention, received));
    List<Set<Range<Long>>> fresh = new ArrayList<>();
    for (Range<Long> run : runs) {
      fresh.add(add(run, bounds));
    }
    if (!Iterables.all(fresh, Set::isEmpty)) {
      if (bounds.size() > 2 * MAX_RANGES) {
        bounds = NumberRanges.keep(bounds, RANGES_KEPT, runs.get(runs.size() - 1).lowerEndpoint());
      }
      StreamId fileOf = source.origin().file().isEmpty() ? null : source.origin().stream();
      changed.put(source.key(), new SeenSource(source.key(), fileOf, received, bounds));
    }
    return fresh;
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
