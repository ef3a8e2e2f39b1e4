package io.logloom.search.query;

import com.google.common.collect.ImmutableSet;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.PredicateCache;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.record.Attributes;
import io.logloom.record.StreamId;
import io.logloom.store.parquet.StreamSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A part of an event that a query can name, and how to test its values. */
public enum Field {
  MESSAGE(Part.MESSAGE, Match.WORDS, ""),
  THROWABLE(Part.THROWABLE, Match.WORDS, ""),
  LEVEL(Part.LEVEL, Match.WHOLE, ""),
  LOGGER(Part.LOGGER, Match.WORDS, "category"),
  THREAD(Part.THREAD, Match.WORDS, "threadName"),
  STREAM(Part.ORIGIN, Match.WHOLE, ""),
  NAMESPACE(Part.ORIGIN, Match.WHOLE, ""),
  APPLICATION(Part.ORIGIN, Match.WHOLE, ""),
  PROGRAM(Part.ORIGIN, Match.WHOLE, ""),
  HOST(Part.ORIGIN, Match.WORDS, "hostname"),
  RUN(Part.ORIGIN, Match.WORDS, ""),
  INSTANCE(Part.ORIGIN, Match.WHOLE, ""),
  CONTAINER(Part.ORIGIN, Match.WORDS, "container_id"),
  YARN_APPLICATION(Part.ORIGIN, Match.WORDS, "application_id"),
  FILE(Part.ORIGIN, Match.WORDS, ""),
  ID(Part.NUMBER, Match.WHOLE, "");

  /** Names an event's own field, even if a standard one has that name. */
  public static final String CUSTOM_PREFIX = "fields.";

  /**
   * What a bare term searches, beside an event's own fields. The files' indexes hold these words.
   */
  private static final ImmutableSet<Field> TEXTS =
      ImmutableSet.of(MESSAGE, THROWABLE, LOGGER, THREAD, HOST, LEVEL);

  /** How the fields begin that Logloom itself adds. */
  private static final String OWN_PREFIX = "logloom.";

  private enum Match {
    WORDS,
    WHOLE
  }

  private final Part part;
  private final Match match;
  private final String pulseName;

  Field(Part part, Match match, String pulseName) {
    this.part = part;
    this.match = match;
    this.pulseName = pulseName;
  }

  public static Optional<Field> named(String name) {
    return Arrays.stream(values())
        .filter(
            field ->
                field.name().equalsIgnoreCase(name)
                    || (!name.isEmpty() && field.pulseName.equals(name)))
        .findFirst();
  }

  /** The names of them all, and Pulse's for some. */
  static Stream<String> names() {
    return Arrays.stream(values())
        .flatMap(field -> Stream.of(field.label(), field.pulseName))
        .filter(name -> !name.isEmpty());
  }

  /** The key of the event's own field that a name, which is no standard one, stands for. */
  public static String customKey(String name) {
    return name.startsWith(CUSTOM_PREFIX) ? name.substring(CUSTOM_PREFIX.length()) : name;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Set<Part> needs() {
    return this == ID ? Part.ID : Set.of(part);
  }

  /** Where few values repeat, the column that numbers them. */
  public Optional<IntColumn> ids(EventBatch batch) {
    return switch (part) {
      case LEVEL -> Optional.of(batch.level);
      case LOGGER -> Optional.of(batch.logger);
      case THREAD -> Optional.of(batch.thread);
      case ORIGIN -> Optional.of(batch.origin);
      default -> Optional.empty();
    };
  }

  /** An event's value, which is empty if it has none. */
  public String valueOf(EventBatch batch, int row) {
    return switch (this) {
      case MESSAGE -> batch.message.get(row);
      case THROWABLE -> batch.throwable.get(row);
      case ID -> batch.eventId(row).toString();
      case LEVEL -> batch.levelOf(row).name();
      case LOGGER -> batch.names.texts().get(batch.logger.get(row));
      case THREAD -> batch.names.texts().get(batch.thread.get(row));
      default -> valueIn(batch.originOf(row));
    };
  }

  boolean matchesWholeValues() {
    return match == Match.WHOLE;
  }

  Condition passes(ValueTest test) {
    return switch (this) {
      case MESSAGE -> new TextCondition(part, test, batch -> test.on(batch.message));
      case THROWABLE -> new TextCondition(part, test, batch -> test.on(batch.throwable));
      case LOGGER, THREAD ->
          new TextCondition(
              part,
              test,
              batch ->
                  Condition.byId(
                      ids(batch).orElseThrow(),
                      batch.names.texts().size(),
                      test.on(batch.names.texts())));
      case HOST -> new TextCondition(part, test, fromOrigins(test)::on);
      case ID ->
          Condition.of(
              needs(),
              summary -> MatchCount.SOME,
              batch ->
                  row ->
                      test.test(valueOf(batch, row))
                          || (batch.isMisdated(row)
                              && test.test(batch.eventId(row).asClaimed().toString())));
      case LEVEL -> Condition.atLevels(level -> test.test(level.name()));
      default -> fromOrigins(test);
    };
  }

  /** Any text of the event passes the test. */
  static Condition anyText(ValueTest test) {
    List<Condition> parts = new ArrayList<>();
    TEXTS.forEach(field -> parts.add(field.passes(test)));
    // Or "true" would find everything that was ever imported.
    parts.add(inFields(key -> !key.startsWith(OWN_PREFIX), test));
    return Condition.anyOf(parts);
  }

  /** One of the event's own fields, such as an entry of the MDC, passes the test. */
  static Condition custom(String name, ValueTest test) {
    Condition stored = inFields(name::equals, test);
    return name.equals(Attributes.CLAIMED_TIME)
        ? Condition.anyOf(List.of(stored, misdated(test)))
        : stored;
  }

  /** Answers give these events a field that is in no file, and so in no word index. */
  private static Condition misdated(ValueTest claimed) {
    return Condition.of(
        Set.of(Part.TIME),
        summary -> MatchCount.of(!TimeBounds.of(summary).exact(), false),
        batch ->
            row ->
                batch.isMisdated(row) && claimed.test(IsoTimeWriter.format(batch.time.get(row))));
  }

  private Condition fromOrigins(ValueTest test) {
    return Condition.fromOrigins(
        summary -> matchCount(summary, test), origin -> test.test(valueIn(origin)));
  }

  private MatchCount matchCount(StreamSummary summary, ValueTest test) {
    return switch (this) {
      case STREAM, NAMESPACE, APPLICATION, PROGRAM ->
          MatchCount.of(test.test(valueIn(summary.stream())), true);
      case RUN -> MatchCount.of(summary.possibleRuns().anyMatch(test::test), false);
      case YARN_APPLICATION -> MatchCount.of(summary.applications().anyMatch(test::test), false);
      default -> MatchCount.SOME;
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
      case STREAM -> stream.toString();
      case NAMESPACE -> stream.namespace();
      case APPLICATION -> stream.application();
      case PROGRAM -> stream.program();
      default -> throw new IllegalArgumentException(this + " is not part of a stream's name");
    };
  }

  private static Condition inFields(Predicate<String> named, ValueTest test) {
    return new TextCondition(
        Part.FIELDS,
        test,
        batch -> {
          IntPredicate passes = test.on(batch.fieldValue);
          if (passes == Condition.NO_ROW) {
            return passes;
          }
          IntPredicate wanted =
              PredicateCache.byId(batch.fieldKey, key -> named.test(batch.names.texts().get(key)));
          return row -> {
            for (int field = batch.fieldEnd.startOf(row);
                field < batch.fieldEnd.get(row);
                field++) {
              if (wanted.test(field) && passes.test(field)) {
                return true;
              }
            }
            return false;
          };
        });
  }
}
