package io.logloom.core.event;

import io.logloom.core.column.IntColumn;
import io.logloom.core.column.LongColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.record.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Events as columns; an event is a row number. A writer adds a row's fields, and one value to each
 * of the other columns. All text is valid UTF-8, and empty text is no value. For one thread.
 */
public final class EventBatch {
  private static final Level[] LEVELS = Level.values();

  /** What a row takes beside its text: three longs and seven ints. */
  private static final int ROW_BYTES = 52;

  private static final int FIELD_BYTES = 8;
  private static final int ORIGIN_BYTES = 500;

  /** Epoch milliseconds, by the clock of whoever logged. Readers go by {@link #timeOf}. */
  public final LongColumn time = new LongColumn();

  /** Epoch milliseconds, by Kafka's clock. */
  public final LongColumn received = new LongColumn();

  public final LongColumn number = new LongColumn();

  /** Values of {@link #idOf(Origin)}. */
  public final IntColumn origin = new IntColumn();

  /** Ordinals of {@link Level}. */
  public final IntColumn level = new IntColumn();

  /** Numbers the loggers, threads and field keys. */
  public final TextDictionary names = new TextDictionary();

  public final IntColumn logger = new IntColumn();
  public final IntColumn thread = new IntColumn();
  public final TextColumn message = new TextColumn();
  public final TextColumn throwable = new TextColumn();

  /** Where each row's fields end in {@link #fieldKey} and {@link #fieldValue}. */
  public final IntColumn fieldEnd = new IntColumn();

  public final IntColumn fieldKey = new IntColumn();
  public final TextColumn fieldValue = new TextColumn();

  /** See {@link Part#TEMPLATE}. It is not copied with a row. */
  public final IntColumn template = new IntColumn();

  private final List<Origin> origins = new ArrayList<>();
  private final Map<Origin, Integer> originIds = new HashMap<>();

  public int size() {
    return time.size();
  }

  public int idOf(Origin value) {
    return originIds.computeIfAbsent(
        value,
        added -> {
          origins.add(added);
          return origins.size() - 1;
        });
  }

  /** The origins, by id. Some may have no rows. */
  public List<Origin> origins() {
    return Collections.unmodifiableList(origins);
  }

  public Origin originOf(int row) {
    return origins.get(origin.get(row));
  }

  public Level levelOf(int row) {
    return LEVELS[level.get(row)];
  }

  /**
   * The row's time, or its receipt if it is {@linkplain EventTimes misdated}. A scan that knows
   * that no row is may leave the receipts out.
   */
  public long timeOf(int row) {
    return row < received.size() ? EventTimes.of(time.get(row), received.get(row)) : time.get(row);
  }

  public boolean isMisdated(int row) {
    return timeOf(row) != time.get(row);
  }

  public EventId eventId(int row) {
    return new EventId(timeOf(row), originOf(row).source(), number.get(row), time.get(row));
  }

  /** Orders two rows as their {@link EventId}s would, without making them. */
  public int compare(int row, EventBatch other, int otherRow) {
    int order = Long.compare(timeOf(row), other.timeOf(otherRow));
    if (order == 0) {
      order = Long.compare(originOf(row).source(), other.originOf(otherRow).source());
    }
    return order != 0 ? order : Long.compare(number.get(row), other.number.get(otherRow));
  }

  /** The bytes of a row's message, throwable and field values. */
  public int textBytes(int row) {
    int fields = fieldValue.start(fieldEnd.get(row)) - fieldValue.start(fieldEnd.startOf(row));
    return message.length(row) + throwable.length(row) + fields;
  }

  /** Appends a row of another batch. */
  public void add(EventBatch other, int row) {
    for (int field = other.fieldEnd.startOf(row); field < other.fieldEnd.get(row); field++) {
      fieldKey.add(names.idOf(other.names, other.fieldKey.get(field)));
      fieldValue.add(other.fieldValue, field);
    }
    fieldEnd.add(fieldKey.size());
    Origin from = other.originOf(row);
    int last = size() - 1;
    origin.add(last >= 0 && originOf(last).equals(from) ? origin.get(last) : idOf(from));
    time.add(other.time.get(row));
    received.add(other.received.get(row));
    number.add(other.number.get(row));
    level.add(other.level.get(row));
    logger.add(names.idOf(other.names, other.logger.get(row)));
    thread.add(names.idOf(other.names, other.thread.get(row)));
    message.add(other.message, row);
    throwable.add(other.throwable, row);
  }

  /** A batch of these ascending rows: this one, if they are all. */
  public EventBatch only(int[] rows) {
    if (rows.length == size()) {
      return this;
    }
    EventBatch some = new EventBatch();
    Arrays.stream(rows).forEach(row -> some.add(this, row));
    return some;
  }

  /** Of the rows from {@code first} on, removes those that {@code keep} does not accept. */
  public void retain(int first, IntPredicate keep) {
    EventBatch kept = new EventBatch();
    IntStream.range(first, size()).filter(keep).forEach(row -> kept.add(this, row));
    truncate(first);
    IntStream.range(0, kept.size()).forEach(row -> add(kept, row));
  }

  /** Keeps the first rows only, also when a later one is half written. */
  public void truncate(int rows) {
    fieldKey.truncate(fieldEnd.startOf(rows));
    fieldValue.truncate(fieldEnd.startOf(rows));
    for (LongColumn column : List.of(time, received, number)) {
      column.truncate(rows);
    }
    for (IntColumn column : List.of(origin, level, logger, thread, fieldEnd)) {
      column.truncate(rows);
    }
    message.truncate(rows);
    throwable.truncate(rows);
  }

  /** Empties the batch, and keeps its arrays for the next rows. */
  public void clear() {
    truncate(0);
    template.truncate(0);
    names.clear();
    origins.clear();
    originIds.clear();
  }

  /** About how much memory the contents need. */
  public long usedBytes() {
    return (long) ROW_BYTES * size()
        + (long) FIELD_BYTES * fieldKey.size()
        + (long) ORIGIN_BYTES * origins.size()
        + names.texts().textBytes()
        + message.textBytes()
        + throwable.textBytes()
        + fieldValue.textBytes();
  }

  /** About how much memory the batch holds on to. */
  public long allocatedBytes() {
    return 3 * time.allocatedBytes()
        + 5 * origin.allocatedBytes()
        + (long) ORIGIN_BYTES * origins.size()
        + names.allocatedBytes()
        + message.allocatedBytes()
        + throwable.allocatedBytes()
        + fieldKey.allocatedBytes()
        + fieldValue.allocatedBytes();
  }
}
