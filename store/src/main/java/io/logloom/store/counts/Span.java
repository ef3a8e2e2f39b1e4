package io.logloom.store.counts;

import com.google.common.collect.Comparators;
import java.util.EnumSet;
import java.util.List;

/**
 * The counts of a stretch of time, as a {@link CountTable} for each resolution from {@code finest}
 * to {@code coarsest}.
 *
 * @param first the earliest epoch second of receipt that is counted
 * @param merges how often its counts have been merged
 * @param incomplete whether a damaged document has cost it some of them
 */
public record Span(
    String id,
    long first,
    long last,
    int merges,
    Resolution finest,
    Resolution coarsest,
    boolean incomplete) {

  public List<String> documents() {
    return EnumSet.range(finest, coarsest).stream().map(this::document).toList();
  }

  /** The name of the smallest document that has this resolution, or a finer one. */
  public String document(Resolution wanted) {
    return Comparators.min(wanted, coarsest).kind().nameOf(id);
  }
}
