package io.logloom.store.parquet;

import static io.logloom.store.parquet.RowGroupReader.PAGE_ROWS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.store.storage.Documents;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;

/** Encodes chosen rows of a batch as a row group. For one thread. */
final class RowGroupEncoder implements AutoCloseable {
  private static final TextColumn LEVEL_NAMES = new TextColumn();

  static {
    for (Level level : Level.values()) {
      LEVEL_NAMES.add(level.name().getBytes(UTF_8), 0, level.name().length());
    }
  }

  private final ChunkWriter chunks = new ChunkWriter();

  /** The latest row group's bytes. */
  ByteSink bytes() {
    return chunks.out;
  }

  /** The lengths of the latest row group's pages, by column. */
  int[][] pageBytes() {
    return chunks.pageBytes.clone();
  }

  /** The offsets in the result count from the start of {@link #bytes}. */
  RowGroup encode(EventBatch batch, int[] rows) throws IOException {
    chunks.out.resize(0);
    RunLengths origins = runsOf(batch.origin, rows);
    List<Fields> fields = new ArrayList<>();
    for (int from = 0; from < rows.length; from += PAGE_ROWS) {
      fields.add(Fields.of(batch, rows, from, Math.min(rows.length, from + PAGE_ROWS)));
    }
    List<ColumnChunk> columns = new ArrayList<>();
    for (Column column : Column.values()) {
      columns.add(
          switch (column) {
            case TIMESTAMP -> chunks.writeLongs(column, batch.time, rows);
            case RECEIVED -> chunks.writeLongs(column, batch.received, rows);
            case NUMBER -> chunks.writeLongs(column, batch.number, rows);
            case LEVEL -> chunks.writeDictionary(column, LEVEL_NAMES, runsOf(batch.level, rows));
            case LOGGER ->
                chunks.writeDictionary(column, batch.names.texts(), runsOf(batch.logger, rows));
            case THREAD ->
                chunks.writeDictionary(column, batch.names.texts(), runsOf(batch.thread, rows));
            case MESSAGE -> writeTexts(column, batch.message, rows);
            case THROWABLE -> writeTexts(column, batch.throwable, rows);
            case KEY, VALUE -> writeFields(column, batch, fields);
            default -> writeOrigins(column, batch.origins(), origins);
          });
    }
    long uncompressed =
        columns.stream()
            .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
            .sum();
    return new RowGroup(columns, uncompressed, rows.length)
        .setFile_offset(0)
        .setTotal_compressed_size(chunks.out.size());
  }

  /** Appends the rows' template ids to the row group, where other readers do not look. */
  void appendTemplates(int[] ids) {
    // Low bytes and high bytes apart, since the high ones are nearly all zero.
    byte[] planes = new byte[2 * ids.length];
    for (int row = 0; row < ids.length; row++) {
      planes[row] = (byte) ids[row];
      planes[ids.length + row] = (byte) (ids[row] >>> Byte.SIZE);
    }
    chunks.out.write(Documents.pack(planes));
  }

  private static RunLengths runsOf(IntColumn values, int[] rows) {
    RunLengths runs = new RunLengths();
    for (int from = 0; from < rows.length; ) {
      int value = values.get(rows[from]);
      int to = from + 1;
      while (to < rows.length && values.get(rows[to]) == value) {
        to++;
      }
      runs.add(value, to - from);
      from = to;
    }
    return runs;
  }

  private ColumnChunk writeOrigins(Column column, List<Origin> origins, RunLengths originRuns)
      throws IOException {
    TextDictionary values = new TextDictionary();
    RunLengths ids = new RunLengths();
    for (int run = 0; run < originRuns.runs(); run++) {
      byte[] value = valueOf(column, origins.get(originRuns.value(run)));
      ids.add(values.idOf(value, 0, value.length), originRuns.count(run));
    }
    return chunks.writeDictionary(column, values.texts(), ids);
  }

  private static byte[] valueOf(Column column, Origin origin) {
    if (column == Column.SOURCE) {
      return BytesUtils.longToBytes(origin.source());
    }
    String text =
        switch (column) {
          case NAMESPACE -> origin.stream().namespace();
          case APPLICATION -> origin.stream().application();
          case PROGRAM -> origin.stream().program();
          case RUN -> origin.run();
          case INSTANCE -> origin.instance();
          case HOST -> origin.host();
          case CONTAINER -> origin.container();
          case YARN_APPLICATION -> origin.yarnApplication();
          case FILE -> origin.file();
          default -> throw new IllegalArgumentException(column + " is not part of an origin");
        };
    return text.getBytes(UTF_8);
  }

  /** In pages, so that a search decompresses only what may match. */
  private ColumnChunk writeTexts(Column column, TextColumn texts, int[] rows) throws IOException {
    for (int from = 0; from < rows.length; from += PAGE_ROWS) {
      writeTextPage(column, texts, rows, from, Math.min(rows.length, from + PAGE_ROWS));
    }
    return chunks.finish(column);
  }

  private void writeTextPage(Column column, TextColumn texts, int[] rows, int from, int to)
      throws IOException {
    if (column.isOptional()) {
      RunLengths defined = new RunLengths();
      for (int i = from; i < to; i++) {
        defined.add(texts.length(rows[i]) == 0 ? 0 : 1, 1);
      }
      defined.writeLevels(chunks.page);
    }
    for (int i = from; i < to; i++) {
      if (!column.isOptional() || texts.length(rows[i]) > 0) {
        ChunkWriter.writePlain(column, texts, rows[i], chunks.page);
      }
    }
    chunks.writeDataPage(to - from, Encoding.PLAIN);
  }

  private ColumnChunk writeFields(Column column, EventBatch batch, List<Fields> pages)
      throws IOException {
    int[] entryOf = new int[batch.names.texts().size()];
    IntColumn entries = new IntColumn();
    if (column == Column.KEY) {
      for (Fields page : pages) {
        for (int field : page.indexes()) {
          int key = batch.fieldKey.get(field);
          if (entryOf[key] == 0) {
            entries.add(key);
            entryOf[key] = entries.size();
          }
        }
      }
      chunks.writeEntries(column, batch.names.texts(), entries);
    }
    for (Fields page : pages) {
      page.repeated().writeLevels(chunks.page);
      page.defined().writeLevels(chunks.page);
      if (entries.size() > 0) {
        RunLengths keys = new RunLengths();
        for (int field : page.indexes()) {
          keys.add(entryOf[batch.fieldKey.get(field)] - 1, 1);
        }
        keys.writeIndexes(chunks.page, entries.size());
      } else {
        for (int field : page.indexes()) {
          ChunkWriter.writePlain(column, batch.fieldValue, field, chunks.page);
        }
      }
      chunks.writeDataPage(
          page.defined().total(), entries.size() > 0 ? ChunkWriter.DICTIONARY : Encoding.PLAIN);
    }
    return chunks.finish(column);
  }

  /** A page's fields: their levels, and their indexes in the batch. */
  private record Fields(RunLengths repeated, RunLengths defined, int[] indexes) {
    static Fields of(EventBatch batch, int[] rows, int from, int to) {
      RunLengths repeated = new RunLengths();
      RunLengths defined = new RunLengths();
      IntColumn indexes = new IntColumn();
      for (int i = from; i < to; i++) {
        int first = batch.fieldEnd.startOf(rows[i]);
        int count = batch.fieldEnd.get(rows[i]) - first;
        // A row without fields still takes one pair of levels.
        repeated.add(0, 1);
        defined.add(count == 0 ? 0 : 1, Math.max(1, count));
        if (count > 1) {
          repeated.add(1, count - 1);
        }
        for (int field = first; field < first + count; field++) {
          indexes.add(field);
        }
      }
      return new Fields(repeated, defined, indexes.toArray());
    }
  }

  @Override
  public void close() {
    chunks.close();
  }
}
