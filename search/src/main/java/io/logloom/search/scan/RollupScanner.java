package io.logloom.search.scan;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.query.Condition;
import io.logloom.search.query.IndexLookup;
import io.logloom.search.query.MatchCount;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.index.Rollup;
import io.logloom.store.index.StoredCounts;
import io.logloom.store.index.Templates;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;

/**
 * Answers for the row groups of one file from its stored counts, where those are enough. For one
 * thread.
 */
final class RollupScanner {
  private static final Condition WITHOUT_TEMPLATE =
      Condition.withTemplates(BitSet.valueOf(new long[] {1L << Templates.NONE}));

  private final EventFile file;
  private final IndexLookup lookup;
  private final IOFunction<Part, Optional<StoredCounts>> loader;
  private final Map<Part, Optional<StoredCounts>> counts = new EnumMap<>(Part.class);

  RollupScanner(
      EventFile file, IndexLookup lookup, IOFunction<Part, Optional<StoredCounts>> loader) {
    this.file = file;
    this.lookup = lookup;
    this.loader = loader;
  }

  /**
   * Returns the condition of the rows that the aggregator still has to be given: {@link
   * Condition#NEVER} if there are none, and the rows' own if it has been given nothing.
   */
  Condition add(FileScanner.Rows rows, Aggregator<?> aggregator) throws IOException {
    TimeBounds times = TimeBounds.of(rows.streams());
    Condition rest = rows.condition();
    // These counts do not tell streams apart, so they would show the unwanted ones.
    if (hasAllStreams(rows) && aggregator.takesRollup(Templates.ROLLUP_PARTS, times)) {
      rest = addByTemplate(rows, aggregator, times);
    }
    for (Part key : StoredCounts.KEYS) {
      if (rest == rows.condition() && aggregator.takesRollup(partsBy(key, rows, times), times)) {
        rest = addBy(key, rows, aggregator);
      }
    }
    return rest;
  }

  private Condition addByTemplate(FileScanner.Rows rows, Aggregator<?> aggregator, TimeBounds times)
      throws IOException {
    Condition condition = rows.condition();
    Set<Part> needs = Sets.difference(condition.needs(), Set.of(Part.MESSAGE));
    Templates templates =
        Templates.ROLLUP_PARTS.containsAll(needs) ? lookup.templates().orElse(null) : null;
    Rollup rollup = templates == null ? null : templates.rollupOf(rows.group()).orElse(null);
    if (templates == null || rollup == null) {
      return condition;
    }
    BitSet known = BitSet.valueOf(templates.presentIn(rows.group()).toLongArray());
    boolean lacksSome =
        known.get(Templates.NONE)
            && (condition.needs().contains(Part.MESSAGE)
                || !aggregator.takesRollup(Set.of(Part.LEVEL, Part.LOGGER), times));
    known.clear(Templates.NONE);
    Condition onCounts = lookup.onTemplates(condition, known);
    if (onCounts.needs().contains(Part.MESSAGE)) {
      return condition;
    }
    add(rollup, lacksSome ? both(Condition.not(WITHOUT_TEMPLATE), onCounts) : onCounts, aggregator);
    return lacksSome ? both(WITHOUT_TEMPLATE, condition) : Condition.NEVER;
  }

  private Condition addBy(Part key, FileScanner.Rows rows, Aggregator<?> aggregator)
      throws IOException {
    Condition wanted =
        hasAllStreams(rows) ? rows.condition() : both(ofStreams(rows), rows.condition());
    Optional<Rollup> rollup =
        Set.of(Part.LEVEL, key).containsAll(wanted.needs())
            ? countsBy(key).flatMap(stored -> stored.rollupOf(rows.group()))
            : Optional.empty();
    if (rollup.isEmpty()) {
      return rows.condition();
    }
    add(rollup.get(), wanted, aggregator);
    return Condition.NEVER;
  }

  private Optional<StoredCounts> countsBy(Part key) throws IOException {
    Optional<StoredCounts> stored = counts.containsKey(key) ? counts.get(key) : loader.apply(key);
    counts.put(key, stored);
    return stored;
  }

  /** A rollup has no fields, which is right for rows that have none. Misdated rows gain one. */
  private Set<Part> partsBy(Part key, FileScanner.Rows rows, TimeBounds times) {
    return file.footer().hasFields(rows.group()) || !times.exact()
        ? Set.of(Part.LEVEL, key)
        : Set.of(Part.LEVEL, key, Part.FIELDS);
  }

  private boolean hasAllStreams(FileScanner.Rows rows) {
    return rows.streams().size() == file.footer().groups().get(rows.group()).streams().size();
  }

  private static Condition ofStreams(FileScanner.Rows rows) {
    Set<StreamId> streams = rows.streams().stream().map(StreamSummary::stream).collect(toSet());
    return Condition.fromOrigins(
        summary -> MatchCount.SOME, origin -> streams.contains(origin.stream()));
  }

  private static Condition both(Condition one, Condition other) {
    return Condition.allOf(List.of(one, other));
  }

  private static void add(Rollup rollup, Condition condition, Aggregator<?> aggregator)
      throws IOException {
    EventBatch cells = rollup.batch();
    aggregator.add(
        rollup,
        EventFilter.narrow(RowGroupScanner.range(0, cells.size()), condition, parts -> cells));
  }
}
