package io.logloom.store.parquet;

import static java.util.Objects.requireNonNull;

import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;

/** The inverse of {@link RowGroupEncoder}. */
final class RowGroupDecoder {
  private final EventBatch batch = new EventBatch();
  private final Map<Column, ChunkReader.Encoded> originParts = new EnumMap<>(Column.class);

  private final IntPredicate pages;

  private RowGroupDecoder(IntPredicate pages) {
    this.pages = pages;
  }

  static EventBatch decode(RowGroup group, byte[] bytes, IntPredicate pages) throws IOException {
    RowGroupDecoder decoder = new RowGroupDecoder(pages);
    for (Column column : Column.values()) {
      decoder.read(column, new ChunkReader(column, group, bytes));
    }
    return decoder.finish(Math.toIntExact(group.getNum_rows()));
  }

  private void read(Column column, ChunkReader chunk) throws IOException {
    switch (column) {
      case TIMESTAMP -> chunk.readDeltas(batch.time);
      case RECEIVED -> chunk.readDeltas(batch.received);
      case NUMBER -> chunk.readDeltas(batch.number);
      case LEVEL ->
          translate(
              chunk.readDictionary(),
              (texts, id) -> Level.valueOf(texts.get(id)).ordinal(),
              batch.level);
      case LOGGER -> translate(chunk.readDictionary(), this::nameId, batch.logger);
      case THREAD -> translate(chunk.readDictionary(), this::nameId, batch.thread);
      case MESSAGE -> chunk.readTexts(pages, batch.message);
      case THROWABLE -> chunk.readTexts(pages, batch.throwable);
      case KEY -> translate(chunk.readFieldKeys(batch.fieldEnd), this::nameId, batch.fieldKey);
      case VALUE -> chunk.readFieldValues(batch.fieldValue);
      default -> originParts.put(column, chunk.readDictionary());
    }
  }

  private int nameId(TextColumn texts, int id) {
    return batch.names.idOf(texts.array(), texts.start(id), texts.length(id));
  }

  private static void translate(
      ChunkReader.Encoded values,
      BiFunction<TextColumn, Integer, Integer> translation,
      IntColumn into) {
    int[] translated = new int[values.texts().size()];
    for (int id = 1; id < translated.length; id++) {
      translated[id] = translation.apply(values.texts(), id);
    }
    for (int id : values.ids()) {
      into.add(translated[id]);
    }
  }

  private EventBatch finish(int rows) throws IOException {
    BitSet changes = new BitSet(rows);
    for (ChunkReader.Encoded part : originParts.values()) {
      int[] ids = part.ids();
      for (int row = 1; row < rows; row++) {
        if (ids[row] != ids[row - 1]) {
          changes.set(row);
        }
      }
    }
    int origin = batch.idOf(originOf(0));
    for (int row = 0; row < rows; row++) {
      origin = changes.get(row) ? batch.idOf(originOf(row)) : origin;
      batch.origin.add(origin);
    }
    if (!IntStream.of(
                batch.time.size(),
                batch.received.size(),
                batch.number.size(),
                batch.level.size(),
                batch.logger.size(),
                batch.thread.size(),
                batch.message.size(),
                batch.throwable.size(),
                batch.fieldEnd.size())
            .allMatch(size -> size == rows)
        || batch.fieldKey.size() != batch.fieldValue.size()) {
      throw new IOException("Its columns differ in length");
    }
    if (!IntStream.rangeClosed(0, (rows - 1) / WordFilters.ROWS_EACH).allMatch(pages)) {
      EventBatch wanted = new EventBatch();
      IntStream.range(0, rows)
          .filter(row -> pages.test(row / WordFilters.ROWS_EACH))
          .forEach(row -> wanted.add(batch, row));
      return wanted;
    }
    return batch;
  }

  private Origin originOf(int row) {
    ChunkReader.Encoded sources = requireNonNull(originParts.get(Column.SOURCE));
    return new Origin(
        new StreamId(
            text(Column.NAMESPACE, row), text(Column.APPLICATION, row), text(Column.PROGRAM, row)),
        Bytes.getLong(sources.texts().array(), sources.texts().start(sources.ids()[row])),
        text(Column.RUN, row),
        text(Column.INSTANCE, row),
        text(Column.HOST, row),
        text(Column.CONTAINER, row),
        text(Column.YARN_APPLICATION, row),
        text(Column.FILE, row));
  }

  private String text(Column column, int row) {
    ChunkReader.Encoded part = requireNonNull(originParts.get(column));
    return part.texts().get(part.ids()[row]);
  }
}
