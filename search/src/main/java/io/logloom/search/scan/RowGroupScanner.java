package io.logloom.search.scan;

import static io.logloom.store.parquet.RowGroupReader.PAGE_ROWS;

import com.google.common.collect.Sets;
import io.logloom.core.column.IntColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.plan.EventFilter;
import io.logloom.search.query.Condition;
import io.logloom.search.query.IndexLookup;
import io.logloom.search.query.TimeBounds;
import io.logloom.store.index.Templates;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.RowGroupReader;
import java.io.IOException;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;

/**
 * Finds the wanted rows of a row group. It works a page at a time, which stays in the processor's
 * cache, and decodes the rest of a page only if a row of it has passed. For one thread.
 */
final class RowGroupScanner {
  private static final int FEW_PAGES = 2;

  /** Takes a page's batch, and its rows that passed. */
  interface Pages {
    /** Whether it keeps the batch. Otherwise that is used again for the next page. */
    boolean take(EventBatch batch, int[] rows) throws IOException;
  }

  private final EventFile file;
  private final int group;
  private final Condition condition;
  private final IndexLookup lookup;
  private final int firstPage;
  private final BitSet rows;
  private final boolean mayBeMisdated;
  private final Set<Part> loaded = EnumSet.noneOf(Part.class);
  private EventBatch batch = new EventBatch();

  /** {@code firstPage} is the number that the row group's first page has in the lookup. */
  RowGroupScanner(EventFile file, FileScanner.Rows wanted, IndexLookup lookup, int firstPage) {
    this.file = file;
    this.group = wanted.group();
    this.condition = wanted.condition();
    this.lookup = lookup;
    this.firstPage = firstPage;
    this.mayBeMisdated = !TimeBounds.of(wanted.streams()).exact();
    this.rows = file.footer().groups().get(group).rowsOf(wanted.streams());
  }

  /** Gives the rows that pass, in batches that have at least the {@code needed} parts. */
  void run(Set<Part> needed, Pages sink) throws IOException {
    BitSet pages = new BitSet();
    Condition[] byPage = new Condition[file.pages(group)];
    for (int row = rows.nextSetBit(0); row >= 0; ) {
      int page = row / PAGE_ROWS;
      byPage[page] = lookup.onPages(condition, firstPage + page, firstPage + page + 1);
      pages.set(page, byPage[page] != Condition.NEVER);
      row = rows.nextSetBit((page + 1) * PAGE_ROWS);
    }
    if (pages.isEmpty()) {
      return;
    }
    // The rows' template ids cost more than testing a few pages that are probably needed anyway.
    boolean scansAnyway = needed.contains(Part.MESSAGE) && pages.cardinality() <= FEW_PAGES;
    Templates templates = scansAnyway ? null : lookup.templatesFor(condition).orElse(null);
    Set<Part> parts = EnumSet.noneOf(Part.class);
    parts.addAll(needed);
    for (int page : pages.stream().toArray()) {
      Condition onPage = byPage[page];
      parts.addAll(
          (templates == null ? onPage : lookup.onTemplates(onPage, templates.presentIn(group)))
              .needs());
    }
    int[] ids =
        parts.contains(Part.TEMPLATE) ? lookup.templates().orElseThrow().idsOf(group) : null;
    try (RowGroupReader reader = file.open(group, withReceipts(parts), pages)) {
      for (int page = pages.nextSetBit(0); page >= 0; page = pages.nextSetBit(page + 1)) {
        Condition onPage = byPage[page];
        if (ids != null) {
          onPage = lookup.onTemplates(onPage, loadTemplates(reader, page, ids));
        } else if (templates != null) {
          onPage = lookup.onTemplates(onPage, templates.presentIn(group));
        }
        scan(reader, page, onPage, needed, sink);
      }
    }
  }

  /** The numbers from {@code from} up to {@code to}. */
  static int[] range(int from, int to) {
    int[] numbers = new int[to - from];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from + i;
    }
    return numbers;
  }

  private void scan(RowGroupReader reader, int page, Condition onPage, Set<Part> needed, Pages sink)
      throws IOException {
    int[] passed = EventFilter.narrow(rowsIn(page), onPage, some -> load(reader, page, some));
    if (passed.length > 0 && sink.take(load(reader, page, needed), passed)) {
      batch = new EventBatch();
    } else {
      batch.clear();
    }
    loaded.clear();
  }

  /** Gives the page's rows the file's ids of their templates, and returns which those are. */
  private BitSet loadTemplates(RowGroupReader reader, int page, int[] ids) throws IOException {
    IntColumn column = load(reader, page, Set.of(Part.TEMPLATE)).template;
    boolean[] met = new boolean[ids.length];
    for (int row = 0; row < column.size(); row++) {
      met[column.get(row)] = true;
      column.set(row, ids[column.get(row)]);
    }
    BitSet present = new BitSet();
    for (int id = 0; id < ids.length; id++) {
      if (met[id]) {
        present.set(ids[id]);
      }
    }
    return present;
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
        ? range(first, some.length())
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
