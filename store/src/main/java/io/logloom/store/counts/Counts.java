package io.logloom.store.counts;

import java.util.List;

/**
 * A partition's counts, as its manifest has them.
 *
 * @param latest by the second; too few to be worth a document yet
 * @param spans oldest first
 */
public record Counts(CountTable latest, List<Span> spans) {
  public static final Counts NONE = new Counts(CountTable.NONE, List.of());
}
