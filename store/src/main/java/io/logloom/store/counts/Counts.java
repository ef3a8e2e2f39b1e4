package io.logloom.store.counts;

import java.util.List;

/**
 * A partition's counts, as its manifest has them.
 *
 * @param latest by the second; too few to be worth a document yet
 * @param spans oldest first
 */
public record Counts(Tally latest, List<Span> spans) {
  public static final Counts NONE = new Counts(Tally.NONE, List.of());
}
