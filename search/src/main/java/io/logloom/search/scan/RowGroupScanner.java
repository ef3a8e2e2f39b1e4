package io.logloom.search.scan;

import static io.logloom.store.parquet.RowGroupReader.PAGE_ROWS;

import com.google.common.collect.Sets;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.query.Condition;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.RowGroupReader;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the wanted rows of a row group. It works a page at a time, which stays in the processor's
 * cache, and decodes the rest of a page only if a row of it has passed. For one thread.
 */
final class RowGroupScanner {
  /** A page's batch, and its rows that passed. */
  record Found(EventBatch batch, int[] rows) {}

  private static final int[] ALL_ROWS = IntStream.range(0, PAGE_ROWS).toArray();

  private final EventFile file;
  private final int group;
  private final BitSet rows;
  private final boolean mayBeMisdated;
  private final BitSet pages = new BitSet();
  private final Set<Part> loaded = EnumSet.noneOf(Part.class);
  private EventBatch batch = new EventBatch();

  /** Over the rows of these of the row group's streams. */
  RowGroupScanner(EventFile file, int group, List<StreamSummary> streams) {
    this.file = file;
    this.group = group;
    this.mayBeMisdated = !streams.stream().allMatch(stream -> TimeBounds.of(stream).exact());
    this.rows = file.footer().groups().get(group).rowsOf(streams);
    for (int row = rows.nextSetBit(0);
        row >= 0;
        row = rows.nextSetBit(pages.length() * PAGE_ROWS)) {
      pages.set(row / PAGE_ROWS);
    }
  }

  void keepPages(IntPredicate mayMatch) {
    IntStream.range(0, pages.length()).filter(mayMatch.negate()).forEach(pages::clear);
  }

  /** The rows that pass all steps, in batches that have at least the {@code needed} parts. */
  List<Found> run(List<Condition> steps, Set<Part> needed) throws IOException {
    Set<Part> parts = new HashSet<>(needed);
    steps.forEach(step -> parts.addAll(step.needs()));
    List<Found> found = new ArrayList<>();
    try (RowGroupReader reader = file.open(group, withReceipts(parts), pages)) {
      for (int page : pages.stream().toArray()) {
        int[] passed = EventFilter.narrow(rowsIn(page), steps, some -> load(reader, page, some));
        if (passed.length > 0) {
          found.add(new Found(load(reader, page, needed), passed));
          batch = new EventBatch();
        } else {
          batch.clear();
        }
        loaded.clear();
      }
    }
    return found;
  }

  /** Only its receipt tells whether a row's time can be believed. */
  private Set<Part> withReceipts(Set<Part> parts) {
    return mayBeMisdated && parts.contains(Part.TIME)
        ? Sets.union(parts, Set.of(Part.RECEIVED))
        : parts;
  }

  private int[] rowsIn(int page) {
    BitSet some = rows.get(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
    int first = some.nextSetBit(0);
    return some.nextClearBit(first) == some.length()
        ? Arrays.copyOfRange(ALL_ROWS, first, some.length())
        : some.stream().toArray();
  }

  private EventBatch load(RowGroupReader reader, int page, Set<Part> parts) throws IOException {
    for (Part part : withReceipts(parts)) {
      if (loaded.add(part)) {
        reader.read(page, part, batch);
      }
    }
    return batch;
  }
}
