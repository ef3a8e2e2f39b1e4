package io.logloom.search.query;

import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import io.logloom.store.parquet.StreamSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A part of an event that a query can name, and how to test its values. */
enum Field {
  MESSAGE(Match.WORDS, Filtered.YES),
  THROWABLE(Match.WORDS, Filtered.YES),
  LOGGER(Match.WORDS, Filtered.YES, "category"),
  THREAD(Match.WORDS, Filtered.YES, "threadName"),
  HOST(Match.WORDS, Filtered.YES, "hostname"),
  LEVEL(Match.WHOLE, Filtered.YES),
  NAMESPACE(Match.WHOLE, Filtered.NO),
  APPLICATION(Match.WHOLE, Filtered.NO),
  PROGRAM(Match.WHOLE, Filtered.NO),
  INSTANCE(Match.WHOLE, Filtered.NO),
  ID(Match.WHOLE, Filtered.NO),
  RUN(Match.WORDS, Filtered.NO),
  CONTAINER(Match.WORDS, Filtered.NO, "container_id"),
  YARN_APPLICATION(Match.WORDS, Filtered.NO, "application_id"),
  FILE(Match.WORDS, Filtered.NO);

  private enum Match {
    WORDS,
    WHOLE
  }

  /**
   * Whether the files' filters hold its words. Those are also the fields that a bare term searches.
   */
  private enum Filtered {
    YES,
    NO
  }

  private final Match match;
  private final Filtered filtered;
  private final String pulseName;

  Field(Match match, Filtered filtered) {
    this(match, filtered, "");
  }

  Field(Match match, Filtered filtered, String pulseName) {
    this.match = match;
    this.filtered = filtered;
    this.pulseName = pulseName;
  }

  static Optional<Field> named(String name) {
    return Arrays.stream(values())
        .filter(field -> field.name().equalsIgnoreCase(name) || field.pulseName.equals(name))
        .findFirst();
  }

  boolean matchesWholeValues() {
    return match == Match.WHOLE;
  }

  Condition passes(ValueTest test) {
    return hinted(
        batch -> on(batch, test),
        summary -> mayBeIn(summary, test),
        filtered == Filtered.YES ? test.requiredWords() : new long[0]);
  }

  /** Any text of the event passes the test. */
  static Condition anyText(ValueTest test) {
    List<Condition> parts = new ArrayList<>();
    Arrays.stream(values())
        .filter(field -> field.filtered == Filtered.YES)
        .forEach(field -> parts.add(batch -> field.on(batch, test)));
    parts.add(batch -> onFields(batch, key -> true, test));
    return hinted(Condition.anyOf(parts), summary -> true, test.requiredWords());
  }

  /** One of the event's own fields, such as an entry of the MDC, passes the test. */
  static Condition custom(String name, ValueTest test) {
    Condition rows =
        batch -> {
          TextColumn names = batch.names.texts();
          return onFields(batch, memoized(names.size(), key -> names.get(key).equals(name)), test);
        };
    return hinted(rows, summary -> true, test.requiredWords());
  }

  private static Condition hinted(
      Condition rows, Predicate<StreamSummary> summaries, long[] required) {
    return new Hinted(rows, summaries, words -> Arrays.stream(required).allMatch(words));
  }

  private IntPredicate on(EventBatch batch, ValueTest test) {
    TextColumn names = batch.names.texts();
    return switch (this) {
      case MESSAGE -> row -> test.test(batch.message, row);
      case THROWABLE -> row -> test.test(batch.throwable, row);
      case ID -> row -> test.test(batch.eventId(row).toString());
      case LOGGER -> byId(batch.logger, names.size(), id -> test.test(names, id));
      case THREAD -> byId(batch.thread, names.size(), id -> test.test(names, id));
      case LEVEL ->
          byId(batch.level, Level.values().length, id -> test.test(Level.values()[id].name()));
      default ->
          byId(
              batch.origin,
              batch.origins().size(),
              id -> test.test(valueIn(batch.origins().get(id))));
    };
  }

  private boolean mayBeIn(StreamSummary summary, ValueTest test) {
    return switch (this) {
      case LEVEL ->
          Arrays.stream(Level.values())
              .anyMatch(
                  level -> summary.levels().get(level.ordinal()) > 0 && test.test(level.name()));
      case NAMESPACE, APPLICATION, PROGRAM -> test.test(valueIn(summary.stream()));
      case RUN -> summary.runs().stream().anyMatch(test::test);
      case YARN_APPLICATION -> summary.yarnApplications().stream().anyMatch(test::test);
      default -> true;
    };
  }

  private String valueIn(Origin origin) {
    return switch (this) {
      case HOST -> origin.host();
      case INSTANCE -> origin.instance();
      case RUN -> origin.run();
      case CONTAINER -> origin.container();
      case YARN_APPLICATION -> origin.yarnApplication();
      case FILE -> origin.file();
      default -> valueIn(origin.stream());
    };
  }

  private String valueIn(StreamId stream) {
    return switch (this) {
      case NAMESPACE -> stream.namespace();
      case APPLICATION -> stream.application();
      case PROGRAM -> stream.program();
      default -> throw new IllegalArgumentException(this + " is not part of a stream's name");
    };
  }

  private static IntPredicate onFields(EventBatch batch, IntPredicate keys, ValueTest test) {
    return row -> {
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        if (keys.test(batch.fieldKey.get(field)) && test.test(batch.fieldValue, field)) {
          return true;
        }
      }
      return false;
    };
  }

  private static IntPredicate byId(IntColumn ids, int idCount, IntPredicate test) {
    IntPredicate once = memoized(idCount, test);
    return row -> once.test(ids.get(row));
  }

  private static IntPredicate memoized(int idCount, IntPredicate test) {
    BitSet known = new BitSet(idCount);
    BitSet passed = new BitSet(idCount);
    return id -> {
      if (!known.get(id)) {
        known.set(id);
        passed.set(id, test.test(id));
      }
      return passed.get(id);
    };
  }
}
