package io.logloom.store.index;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.word.WordHashes;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Writes and reads a row group's rollups. One that would have more than a cell for every few rows
 * is left out, since scanning those rows costs no more.
 */
final class RollupCodec {
  private static final int ROWS_A_CELL = 8;

  /** Some programs name a thread after each task, and those names would be stored twice. */
  private static final int ROWS_A_THREAD_CELL = 32;

  private static final int LEVELS = Level.values().length;
  private static final int ORIGIN_TEXTS = 9;

  private RollupCodec() {}

  static void writeByOrigin(EventBatch batch, int[] rows, CodedOutputStream out)
      throws IOException {
    Cells cells = new Cells(batch, rows, batch.origin, new int[rows.length], ROWS_A_CELL);
    out.writeUInt32NoTag(cells.size());
    if (cells.size() == 0) {
      return;
    }
    TextDictionary texts = new TextDictionary();
    IntColumn textIds = new IntColumn();
    for (int id : cells.used.toArray()) {
      textsOf(batch.origins().get(id)).forEach(text -> textIds.add(texts.idOf(text)));
    }
    Varints.writeTexts(texts.texts(), out);
    out.writeUInt32NoTag(cells.used.size());
    for (int text = 0; text < ORIGIN_TEXTS; text++) {
      for (int i = text; i < textIds.size(); i += ORIGIN_TEXTS) {
        out.writeUInt32NoTag(textIds.get(i));
      }
    }
    for (int id : cells.used.toArray()) {
      out.writeFixed64NoTag(batch.origins().get(id).source());
    }
    cells.write(out);
  }

  static Optional<Rollup> readByOrigin(CodedInputStream in) throws IOException {
    int size = in.readUInt32();
    if (size == 0) {
      return Optional.empty();
    }
    TextColumn utf8 = Varints.readTexts(in);
    String[] texts = new String[utf8.size()];
    Arrays.setAll(texts, utf8::get);
    String[][] origins = new String[in.readUInt32()][ORIGIN_TEXTS];
    for (int text = 0; text < ORIGIN_TEXTS; text++) {
      for (String[] origin : origins) {
        origin[text] = texts[in.readUInt32()];
      }
    }
    EventBatch batch = new EventBatch();
    StreamId stream = null;
    for (int i = 0; i < origins.length; i++) {
      String[] of = origins[i];
      if (stream == null || !Arrays.equals(of, 0, 3, origins[i - 1], 0, 3)) {
        stream = new StreamId(of[0], of[1], of[2]);
      }
      batch.idOf(new Origin(stream, in.readFixed64(), of[3], of[4], of[5], of[6], of[7], of[8]));
    }
    return Optional.of(read(in, size, batch, batch.origin, new TextColumn()));
  }

  /** {@code templates} has an id for each of the rows. */
  static void writeByTemplate(EventBatch batch, int[] rows, int[] templates, CodedOutputStream out)
      throws IOException {
    writeByName(batch, new Cells(batch, rows, batch.logger, templates, ROWS_A_CELL), out);
  }

  /** {@code ids} has the id in {@code templates} for each that was written. */
  static Optional<Rollup> readByTemplate(CodedInputStream in, int[] ids, TextColumn templates)
      throws IOException {
    return readByName(in, batch -> batch.logger, ids, templates);
  }

  static void writeByThread(EventBatch batch, int[] rows, CodedOutputStream out)
      throws IOException {
    writeByName(
        batch, new Cells(batch, rows, batch.thread, new int[rows.length], ROWS_A_THREAD_CELL), out);
  }

  static Optional<Rollup> readByThread(CodedInputStream in) throws IOException {
    return readByName(in, batch -> batch.thread, new int[1], new TextColumn());
  }

  private static void writeByName(EventBatch batch, Cells cells, CodedOutputStream out)
      throws IOException {
    out.writeUInt32NoTag(cells.size());
    if (cells.size() > 0) {
      TextColumn names = new TextColumn();
      Arrays.stream(cells.used.toArray()).forEach(id -> names.add(batch.names.texts(), id));
      Varints.writeTexts(names, out);
      cells.write(out);
    }
  }

  private static Optional<Rollup> readByName(
      CodedInputStream in, Function<EventBatch, IntColumn> column, int[] ids, TextColumn templates)
      throws IOException {
    int size = in.readUInt32();
    if (size == 0) {
      return Optional.empty();
    }
    EventBatch batch = new EventBatch();
    IntColumn keys = column.apply(batch);
    TextColumn texts = Varints.readTexts(in);
    int[] names = new int[texts.size()];
    Arrays.setAll(names, i -> batch.names.idOf(texts.array(), texts.start(i), texts.length(i)));
    Rollup rollup = read(in, size, batch, keys, templates);
    for (int row = 0; row < size; row++) {
      keys.set(row, names[keys.get(row)]);
      batch.template.set(row, ids[batch.template.get(row)]);
    }
    return Optional.of(rollup);
  }

  private static List<String> textsOf(Origin origin) {
    StreamId stream = origin.stream();
    return List.of(
        stream.namespace(),
        stream.application(),
        stream.program(),
        origin.run(),
        origin.instance(),
        origin.host(),
        origin.container(),
        origin.yarnApplication(),
        origin.file());
  }

  private static Rollup read(
      CodedInputStream in, int size, EventBatch batch, IntColumn keys, TextColumn templates)
      throws IOException {
    IntColumn counts = new IntColumn();
    for (IntColumn column : List.of(keys, batch.template, batch.level, counts)) {
      for (int cell = 0, value = 0; cell < size; cell++) {
        value = column == keys ? value + in.readSInt32() : in.readUInt32();
        column.add(value);
      }
    }
    batch.fieldEnd.repeat(0, size);
    batch.time.reserve(size);
    for (long time = 0; batch.time.size() < size; ) {
      time += in.readSInt64();
      batch.time.add(time);
    }
    long[] lastTimes = new long[size];
    for (int cell = 0; cell < size; cell++) {
      lastTimes[cell] = batch.time.get(cell) + in.readUInt64();
    }
    return new Rollup(batch, counts.toArray(), lastTimes, templates);
  }

  /** Rows grouped by a key, a template and their level, in the order in which they first come. */
  private static final class Cells {
    /** The keys that the rows have. A cell's key is an index of this. */
    final IntColumn used = new IntColumn();

    private final IntColumn keys = new IntColumn();
    private final IntColumn templates = new IntColumn();
    private final IntColumn levels = new IntColumn();
    private final long[] ids;
    private final int[] counts;
    private final long[] firstTimes;
    private final long[] lastTimes;
    private final int[] slots;
    private final Map<Integer, Integer> indexes = new HashMap<>();

    Cells(EventBatch batch, int[] rows, IntColumn keyOf, int[] templateOf, int rowsACell) {
      int room = rows.length / rowsACell;
      ids = new long[room];
      counts = new int[room];
      firstTimes = new long[room];
      lastTimes = new long[room];
      slots = new int[Integer.highestOneBit(room + 1) * 4];
      for (int i = 0; i < rows.length; i++) {
        int row = rows[i];
        if (!add(keyOf.get(row), templateOf[i], batch.level.get(row), batch.timeOf(row))) {
          keys.truncate(0);
          return;
        }
      }
    }

    int size() {
      return keys.size();
    }

    void write(CodedOutputStream out) throws IOException {
      for (int cell = 0; cell < size(); cell++) {
        out.writeSInt32NoTag(keys.get(cell) - keys.startOf(cell));
      }
      for (int[] column : List.of(templates.array(), levels.array(), counts)) {
        for (int cell = 0; cell < size(); cell++) {
          out.writeUInt32NoTag(column[cell]);
        }
      }
      for (int cell = 0; cell < size(); cell++) {
        out.writeSInt64NoTag(firstTimes[cell] - (cell == 0 ? 0 : firstTimes[cell - 1]));
      }
      for (int cell = 0; cell < size(); cell++) {
        out.writeUInt64NoTag(lastTimes[cell] - firstTimes[cell]);
      }
    }

    /** False if there is no room for another cell. */
    private boolean add(int key, int template, int level, long time) {
      long id = (long) key << Integer.SIZE | (template * LEVELS + level);
      int slot = (int) ((id * WordHashes.MULTIPLIER) >>> 40) & (slots.length - 1);
      while (slots[slot] != 0 && ids[slots[slot] - 1] != id) {
        slot = (slot + 1) & (slots.length - 1);
      }
      if (slots[slot] == 0) {
        if (size() == ids.length) {
          return false;
        }
        slots[slot] = addCell(id, key, template, level, time);
      }
      int cell = slots[slot] - 1;
      counts[cell]++;
      firstTimes[cell] = Math.min(firstTimes[cell], time);
      lastTimes[cell] = Math.max(lastTimes[cell], time);
      return true;
    }

    private int addCell(long id, int key, int template, int level, long time) {
      ids[size()] = id;
      firstTimes[size()] = time;
      lastTimes[size()] = time;
      if (indexes.putIfAbsent(key, used.size()) == null) {
        used.add(key);
      }
      keys.add(requireNonNull(indexes.get(key)));
      templates.add(template);
      levels.add(level);
      return size();
    }
  }
}
