package io.logloom.store.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random events, and a plain form to compare them in. */
final class Events {
  private static final List<String> WORDS =
      List.of("block", "Größe", "接続", "", "a\"b", "\n\tat x.Y", "\u001b[31mred", "\0", "😀");

  private Events() {}

  /** Stream 0 is busy; the others are quiet. */
  static EventBatch random(Random random, int count) {
    EventBatch batch = new EventBatch();
    int names = 1 + random.nextInt(random.nextBoolean() ? 3 : 2_000);
    int rarity = 1 + random.nextInt(random.nextBoolean() ? 3 : 300);
    for (int row = 0; row < count; row++) {
      int stream = random.nextInt(4) == 0 ? random.nextInt(20) : 0;
      int source = random.nextInt(3);
      String known = source == 0 ? "" : "é" + source;
      batch.origin.add(
          batch.idOf(
              new Origin(
                  new StreamId("n" + stream % 2, "app", "p" + stream),
                  Long.MIN_VALUE + (1L << 62) * source + stream,
                  known,
                  known,
                  "host",
                  known,
                  known,
                  "")));
      batch.time.add(
          1_800_000_000_000L
              + row
              - (random.nextInt(rarity) == 0 ? random.nextInt(Integer.MAX_VALUE) * 1_000L : 0));
      batch.received.add(1_800_000_000_000L + row / 100);
      batch.number.add(row ^ 1);
      batch.level.add(random.nextInt(rarity) == 0 ? random.nextInt(6) : 2);
      batch.logger.add(
          batch.names.idOf(random.nextInt(9) == 0 ? "" : "logger" + random.nextInt(names)));
      batch.thread.add(batch.names.idOf(names < 3 ? "" : "main"));
      add(batch.message, random.nextInt(50) == 0 ? "" : text(random));
      add(batch.throwable, random.nextInt(rarity) == 0 ? text(random) : "");
      for (int field = random.nextInt(rarity) == 0 ? random.nextInt(4) : 0; field > 0; field--) {
        batch.fieldKey.add(batch.names.idOf("k".repeat(field - 1)));
        add(batch.fieldValue, random.nextBoolean() ? "" : text(random));
      }
      batch.fieldEnd.add(batch.fieldKey.size());
    }
    return batch;
  }

  /** Each row's values in the order of the schema, with null for an optional one that is empty. */
  static List<String> describe(EventBatch batch) {
    return IntStream.range(0, batch.size())
        .mapToObj(row -> valuesOf(batch, row).toString())
        .toList();
  }

  private static List<Object> valuesOf(EventBatch batch, int row) {
    Origin origin = batch.originOf(row);
    TextColumn names = batch.names.texts();
    Map<String, String> fields = new TreeMap<>();
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      fields.put(names.get(batch.fieldKey.get(field)), batch.fieldValue.get(field));
    }
    List<Object> values = new ArrayList<>(List.of(batch.time.get(row), batch.levelOf(row)));
    Stream.of(names.get(batch.logger.get(row)), names.get(batch.thread.get(row)))
        .map(Strings::emptyToNull)
        .forEach(values::add);
    values.add(batch.message.get(row));
    Stream.of(
            batch.throwable.get(row),
            origin.stream().application(),
            origin.stream().program(),
            origin.run(),
            origin.instance(),
            origin.host(),
            origin.container(),
            origin.yarnApplication(),
            origin.file())
        .map(Strings::emptyToNull)
        .forEach(values::add);
    Collections.addAll(
        values,
        batch.received.get(row),
        origin.source(),
        batch.number.get(row),
        fields,
        origin.stream().namespace());
    return values;
  }

  private static String text(Random random) {
    return WORDS.get(random.nextInt(WORDS.size())) + " id_" + random.nextInt(1_000_000);
  }

  private static void add(TextColumn column, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    column.add(utf8, 0, utf8.length);
  }
}
