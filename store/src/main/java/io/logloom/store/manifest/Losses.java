package io.logloom.store.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a partition should have and does not. Everything is counted once, whatever is replayed.
 *
 * @param droppedEvents what publishers have reported that they had to drop
 * @param badRecords how many records could not be decoded, and were set aside
 * @param lastBadRecord why the latest of them could not
 * @param filtered how many events each step of the decorators has dropped
 */
public record Losses(
    long droppedEvents,
    long badRecords,
    @Nullable String lastBadRecord,
    Map<String, Long> filtered,
    List<Gap> gaps) {
  public static final Losses NONE = new Losses(0, 0, null, Map.of(), List.of());

  private static final int MAX_GAPS = 100;

  /**
   * Events that were lost, received at some time from {@code from} to {@code until}.
   *
   * @param keptFile the name of a damaged file that is kept for as long as this gap
   */
  public record Gap(long from, long until, String reason, @Nullable String keptFile) {
    /** Every master works out the same id, so it need not be stored with the gap. */
    public String id(int partition) {
      String hash =
          Hashing.sha256().hashString(from + " " + until + " " + reason, UTF_8).toString();
      return partition + "-" + hash.substring(0, 8);
    }

    /** Whether it is a day that 0.1.0 gave up for its damaged list. The day's files are whole. */
    @JsonIgnore
    public boolean isOfDayList() {
      return keptFile != null && keptFile.endsWith(".day");
    }
  }

  public Losses plus(Losses later) {
    List<Gap> all =
        new ArrayList<>(Stream.concat(gaps.stream(), later.gaps.stream()).distinct().toList());
    while (all.size() > MAX_GAPS) {
      Gap first = all.remove(0);
      Gap second = all.get(0);
      all.set(
          0,
          new Gap(
              Math.min(first.from, second.from),
              Math.max(first.until, second.until),
              "several gaps",
              null));
    }
    Map<String, Long> allFiltered = new TreeMap<>(filtered);
    later.filtered.forEach((step, events) -> allFiltered.merge(step, events, Long::sum));
    return new Losses(
        droppedEvents + later.droppedEvents,
        badRecords + later.badRecords,
        later.lastBadRecord != null ? later.lastBadRecord : lastBadRecord,
        allFiltered,
        all);
  }

  public Losses plus(Gap gap) {
    return plus(new Losses(0, 0, null, Map.of(), List.of(gap)));
  }

  /** Without the gaps whose events would have expired by now anyway. */
  public Losses since(long cutoff) {
    return without(gaps.stream().filter(gap -> gap.until < cutoff).toList());
  }

  public Losses without(List<Gap> closed) {
    return new Losses(
        droppedEvents,
        badRecords,
        lastBadRecord,
        filtered,
        gaps.stream().filter(gap -> !closed.contains(gap)).toList());
  }
}
