package io.logloom.store.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.LongColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.store.storage.DamagedFileException;
import java.io.IOException;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;

/**
 * The inverse of {@link RowGroupEncoder}, for some of a row group's pages, and one part at a time.
 * The batch holds the rows of those pages, back to back. For one thread.
 */
public final class RowGroupReader {
  /** The rows of each page but the last. */
  public static final int PAGE_ROWS = WordFilters.ROWS_EACH;

  private static final ImmutableList<Column> ORIGIN_COLUMNS =
      ImmutableList.of(
          Column.NAMESPACE,
          Column.APPLICATION,
          Column.PROGRAM,
          Column.SOURCE,
          Column.RUN,
          Column.INSTANCE,
          Column.HOST,
          Column.CONTAINER,
          Column.YARN_APPLICATION,
          Column.FILE);

  private final FileLocation file;
  private final RowGroupBytes bytes;
  private final int groupRows;
  private final int[] pages;

  /** From the first of the pages to the last. */
  private final Window window;

  private final EventBatch batch = new EventBatch();
  private final Set<Part> loaded = EnumSet.noneOf(Part.class);

  RowGroupReader(FileLocation file, RowGroup group, BitSet pages) {
    this.file = file;
    this.bytes = new RowGroupBytes(file, group);
    this.groupRows = Math.toIntExact(group.getNum_rows());
    this.pages = pages.stream().toArray();
    this.window =
        pages.isEmpty()
            ? new Window(0, 0)
            : new Window(startOf(pages.nextSetBit(0)), endOf(pages.length() - 1));
  }

  /** The batch's rows that are the row group's from {@code from} up to {@code to}. */
  public void addRows(int from, int to, IntColumn into) {
    for (int i = 0; i < pages.length; i++) {
      int shift = (i - pages[i]) * PAGE_ROWS;
      int end = Math.min(to, endOf(pages[i]));
      for (int row = Math.max(from, startOf(pages[i])); row < end; row++) {
        into.add(row + shift);
      }
    }
  }

  /** The batch, with all parts of all its rows. */
  EventBatch loadAll() throws IOException {
    return load(Part.ALL, IntStream.range(0, pages.length).map(RowGroupReader::startOf).toArray());
  }

  /**
   * The batch, with these parts filled in beside those that it had. Texts may be left empty outside
   * {@code rows}, so a later call must ask for no other rows.
   */
  public EventBatch load(Set<Part> parts, int[] rows) throws IOException {
    for (Part part : Sets.difference(parts, loaded).immutableCopy()) {
      bytes.fetch(columnsOf(part), parts.contains(Part.MESSAGE));
      try {
        decode(part, rows);
      } catch (IOException | RuntimeException e) {
        throw new DamagedFileException(file.path(), e);
      }
      loaded.add(part);
    }
    return batch;
  }

  private static List<Column> columnsOf(Part part) {
    return switch (part) {
      case TIME -> List.of(Column.TIMESTAMP);
      case ORIGIN -> ORIGIN_COLUMNS;
      case FIELDS -> List.of(Column.KEY, Column.VALUE);
      default -> List.of(Column.valueOf(part.name()));
    };
  }

  private void decode(Part part, int[] rows) throws IOException {
    ChunkReader chunk = bytes.chunk(columnsOf(part).get(0));
    switch (part) {
      case TIME -> copy(chunk.readDeltas(), batch.time);
      case RECEIVED -> copy(chunk.readDeltas(), batch.received);
      case NUMBER -> copy(chunk.readDeltas(), batch.number);
      case LEVEL ->
          copy(chunk.readDictionary(window).translate(RowGroupReader::levelOf), batch.level);
      case LOGGER -> copy(chunk.readDictionary(window).translate(this::nameId), batch.logger);
      case THREAD -> copy(chunk.readDictionary(window).translate(this::nameId), batch.thread);
      case MESSAGE -> readTexts(chunk, rows, batch.message);
      case THROWABLE -> readTexts(chunk, rows, batch.throwable);
      case FIELDS -> readFields(chunk, bytes.chunk(Column.VALUE));
      case ORIGIN -> readOrigins();
    }
  }

  private static int levelOf(TextColumn texts, int id) {
    return Level.valueOf(texts.get(id)).ordinal();
  }

  private int nameId(TextColumn texts, int id) {
    return batch.names.idOf(texts.array(), texts.start(id), texts.length(id));
  }

  private void copy(long[] values, LongColumn into) throws IOException {
    expect(values.length, groupRows);
    for (int page : pages) {
      into.add(values, startOf(page), endOf(page));
    }
  }

  private void copy(int[] ofWindow, IntColumn into) {
    for (int page : pages) {
      into.add(ofWindow, startOf(page) - window.from(), endOf(page) - window.from());
    }
  }

  private void readTexts(ChunkReader chunk, int[] rows, TextColumn into) throws IOException {
    BitSet wanted = new BitSet();
    for (int row : rows) {
      wanted.set(row / PAGE_ROWS);
    }
    into.reserve(
        chunk.uncompressedBytes()
            * Math.min(groupRows, wanted.cardinality() * PAGE_ROWS)
            / groupRows);
    int next = 0;
    for (int i = 0; i < pages.length; i++) {
      int count = endOf(pages[i]) - startOf(pages[i]);
      if (wanted.get(i)) {
        chunk.skipPages(pages[i] - next);
        expect(chunk.readTexts(into), count);
        next = pages[i] + 1;
      } else {
        into.addEmpty(count);
      }
    }
  }

  private void readFields(ChunkReader keyChunk, ChunkReader valueChunk) throws IOException {
    IntColumn ends = new IntColumn();
    ChunkReader.Encoded encoded = keyChunk.readFieldKeys(window, ends);
    int[] keys = encoded.translate(this::nameId);
    TextColumn values = valueChunk.readFieldValues(encoded.window());
    expect(ends.size(), window.to() - window.from());
    for (int page : pages) {
      int first = ends.startOf(startOf(page) - window.from());
      int last = ends.startOf(endOf(page) - window.from());
      for (int row = startOf(page); row < endOf(page); row++) {
        batch.fieldEnd.add(batch.fieldKey.size() + ends.get(row - window.from()) - first);
      }
      batch.fieldKey.add(keys, first, last);
      for (int field = first; field < last; field++) {
        batch.fieldValue.add(values, field);
      }
    }
  }

  /** Rows are sorted by source, so an origin is made once for each run of rows. */
  private void readOrigins() throws IOException {
    Map<Column, ChunkReader.Encoded> parts = new EnumMap<>(Column.class);
    BitSet changes = new BitSet(groupRows);
    for (Column column : ORIGIN_COLUMNS) {
      ChunkReader.Encoded part = bytes.chunk(column).readDictionary(window);
      expect(part.ids().total(), groupRows);
      part.ids().markEnds(changes);
      parts.put(column, part);
    }
    for (int page : pages) {
      for (int row = startOf(page); row < endOf(page); ) {
        int end = Math.min(endOf(page), changes.nextSetBit(row + 1));
        batch.origin.repeat(batch.idOf(originOf(parts, row)), end - row);
        row = end;
      }
    }
  }

  private static Origin originOf(Map<Column, ChunkReader.Encoded> parts, int row) {
    Function<Column, String> text = column -> requireNonNull(parts.get(column)).textAt(row);
    return new Origin(
        new StreamId(
            text.apply(Column.NAMESPACE),
            text.apply(Column.APPLICATION),
            text.apply(Column.PROGRAM)),
        requireNonNull(parts.get(Column.SOURCE)).longAt(row),
        text.apply(Column.RUN),
        text.apply(Column.INSTANCE),
        text.apply(Column.HOST),
        text.apply(Column.CONTAINER),
        text.apply(Column.YARN_APPLICATION),
        text.apply(Column.FILE));
  }

  private static int startOf(int page) {
    return page * PAGE_ROWS;
  }

  private int endOf(int page) {
    return Math.min(groupRows, startOf(page + 1));
  }

  private static void expect(int values, int expected) throws IOException {
    if (values != expected) {
      throw new IOException("Its columns differ in length");
    }
  }
}
