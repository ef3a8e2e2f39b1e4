package io.logloom.store.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Verify;
import com.google.common.collect.ImmutableList;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.LongColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of {@link RowGroupEncoder}. It goes forward a page at a time, and decodes a part of a
 * page only when that is asked for. For one thread.
 */
public final class RowGroupReader implements AutoCloseable {
  /** The rows of each page but the last. */
  public static final int PAGE_ROWS = 4_096;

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

  private final String path;
  private final int groupRows;
  private final RowGroupBytes bytes;
  private final Map<Column, DeltaReader> deltas = new EnumMap<>(Column.class);
  private final Map<Column, DictionaryReader> dictionaries = new EnumMap<>(Column.class);
  private @Nullable TextColumn keys;

  private byte @Nullable [] templates;

  RowGroupReader(EventFile file, int group, Set<Part> parts, BitSet pages) {
    EnumSet<Column> columns = EnumSet.noneOf(Column.class);
    parts.forEach(part -> columns.addAll(columnsOf(part)));
    this.path = file.location().path();
    this.groupRows = Math.toIntExact(file.footer().rowGroup(group).getNum_rows());
    this.bytes = new RowGroupBytes(file, group, columns, pages, parts.contains(Part.TEMPLATE));
  }

  /** Adds a part of a page's rows to a batch. For each part, the pages must ascend. */
  public void read(int page, Part part, EventBatch into) throws IOException {
    int from = page * PAGE_ROWS;
    int to = Math.min(groupRows, from + PAGE_ROWS);
    try {
      switch (part) {
        case TIME -> readLongs(Column.TIMESTAMP, from, to, into.time);
        case RECEIVED -> readLongs(Column.RECEIVED, from, to, into.received);
        case NUMBER -> readLongs(Column.NUMBER, from, to, into.number);
        case LEVEL -> {
          DictionaryReader levels = dictionaryAt(Column.LEVEL, from);
          levels.read(
              to - from, id -> Level.valueOf(levels.entries().get(id)).ordinal(), into.level);
        }
        case LOGGER -> readNames(dictionaryAt(Column.LOGGER, from), to - from, into, into.logger);
        case THREAD -> readNames(dictionaryAt(Column.THREAD, from), to - from, into, into.thread);
        case MESSAGE -> readTexts(Column.MESSAGE, page, to - from, into.message);
        case THROWABLE -> readTexts(Column.THROWABLE, page, to - from, into.throwable);
        case FIELDS -> readFields(page, to - from, into);
        case ORIGIN -> readOrigins(from, to, into);
        case TEMPLATE -> readTemplates(from, to, into.template);
      }
    } catch (RuntimeException e) {
      // What was decoded has passed its checksum, so the fault is not known to be the file's.
      throw new UnreadableFileException(
          "%s passes its checksums, but Logloom fails to decode it: %s".formatted(path, e), e);
    }
  }

  @Override
  public void close() {
    bytes.close();
  }

  private static List<Column> columnsOf(Part part) {
    return switch (part) {
      case TIME -> List.of(Column.TIMESTAMP);
      case ORIGIN -> ORIGIN_COLUMNS;
      case TEMPLATE -> List.of();
      case FIELDS -> List.of(Column.KEY, Column.VALUE);
      default -> List.of(Column.valueOf(part.name()));
    };
  }

  private void readLongs(Column column, int from, int to, LongColumn into) throws IOException {
    if (bytes.hasDeltas(column)) {
      deltasOf(column).read(from, to, into);
      return;
    }
    Page page = bytes.page(column, from / PAGE_ROWS);
    int length = (to - from) * Long.BYTES;
    into.add(
        ByteBuffer.wrap(page.bytes, page.take(length), length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer());
  }

  /** They are the row group's own ids. */
  private void readTemplates(int from, int to, IntColumn into) throws IOException {
    byte[] planes = templates != null ? templates : bytes.trailer();
    templates = planes;
    for (int row = from; row < to; row++) {
      into.add((planes[row] & 0xff) | (planes[groupRows + row] & 0xff) << Byte.SIZE);
    }
  }

  private DeltaReader deltasOf(Column column) throws IOException {
    DeltaReader reader = deltas.get(column);
    if (reader == null) {
      reader = new DeltaReader(bytes.whole(column));
      deltas.put(column, reader);
    }
    return reader;
  }

  private DictionaryReader dictionaryAt(Column column, int row) throws IOException {
    DictionaryReader reader = dictionaries.get(column);
    if (reader == null) {
      Page page = bytes.whole(column);
      reader =
          new DictionaryReader(
              bytes.entries(column), column.isOptional() ? page.takeLevels() : null, page);
      dictionaries.put(column, reader);
    }
    reader.skipTo(row);
    return reader;
  }

  private static void readNames(
      DictionaryReader reader, int count, EventBatch batch, IntColumn into) {
    TextColumn names = reader.entries();
    reader.read(
        count, id -> batch.names.idOf(names.array(), names.start(id), names.length(id)), into);
  }

  /** Null becomes the empty text. */
  private void readTexts(Column column, int number, int rows, TextColumn into) throws IOException {
    Page page = bytes.page(column, number);
    HybridReader defined = column.isOptional() ? page.takeLevels() : null;
    into.reserve(rows, page.remaining());
    for (int left = rows; left > 0; ) {
      int count = defined == null ? left : Math.min(left, defined.alike());
      if (defined != null && defined.peek() == 0) {
        into.addEmpty(count);
      } else {
        for (int i = 0; i < count; i++) {
          page.takePlain(column, into);
        }
      }
      if (defined != null) {
        defined.skip(count);
      }
      left -= count;
    }
  }

  private void readFields(int number, int rows, EventBatch into) throws IOException {
    keys = keys != null ? keys : bytes.entries(Column.KEY);
    int first = into.fieldKey.size();
    if (keys.size() == 0) {
      into.fieldEnd.repeat(first, rows);
      return;
    }
    Page page = bytes.page(Column.KEY, number);
    // No checksum covers these counts, but each confirms the other.
    if (page.count != bytes.count(Column.VALUE, number)) {
      throw new DamagedFileException(path, new IOException("Its columns differ in length"));
    }
    int[] repeated = new int[page.count];
    int[] defined = new int[page.count];
    page.takeLevels().read(repeated, 0, page.count);
    page.takeLevels().read(defined, 0, page.count);
    int fields = 0;
    int ended = 0;
    for (int i = 0; i < page.count; i++) {
      fields += defined[i];
      // A row begins at each level that is not repeated.
      if (i + 1 == page.count || repeated[i + 1] == 0) {
        into.fieldEnd.add(first + fields);
        ended++;
      }
    }
    readNames(new DictionaryReader(keys, null, page), fields, into, into.fieldKey);

    Page values = bytes.page(Column.VALUE, number);
    // The levels are the same as the keys'.
    values.takeLevels();
    values.takeLevels();
    into.fieldValue.reserve(fields, values.remaining());
    for (int i = 0; i < fields; i++) {
      values.takePlain(Column.VALUE, into.fieldValue);
    }
    Verify.verify(ended == rows, "The fields are of %s rows, not %s", ended, rows);
  }

  /** Rows are sorted by source, so an origin is made once for each run of rows. */
  private void readOrigins(int from, int to, EventBatch into) throws IOException {
    int[] ids = new int[ORIGIN_COLUMNS.size()];
    int origin = -1;
    for (int row = from; row < to; ) {
      int count = to - row;
      boolean changed = origin < 0;
      for (int i = 0; i < ids.length; i++) {
        DictionaryReader reader = dictionaryAt(ORIGIN_COLUMNS.get(i), row);
        changed |= ids[i] != reader.peek();
        ids[i] = reader.peek();
        count = Math.min(count, reader.alike());
      }
      origin = changed ? into.idOf(currentOrigin()) : origin;
      into.origin.repeat(origin, count);
      row += count;
    }
  }

  private Origin currentOrigin() {
    DictionaryReader sources = requireNonNull(dictionaries.get(Column.SOURCE));
    return new Origin(
        new StreamId(
            current(Column.NAMESPACE), current(Column.APPLICATION), current(Column.PROGRAM)),
        Bytes.getLong(sources.entries().array(), sources.entries().start(sources.peek())),
        current(Column.RUN),
        current(Column.INSTANCE),
        current(Column.HOST),
        current(Column.CONTAINER),
        current(Column.YARN_APPLICATION),
        current(Column.FILE));
  }

  private String current(Column column) {
    DictionaryReader reader = requireNonNull(dictionaries.get(column));
    return reader.peek() == DictionaryReader.NULL ? "" : reader.entries().get(reader.peek());
  }
}
