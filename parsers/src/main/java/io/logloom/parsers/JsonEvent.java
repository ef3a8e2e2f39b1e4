package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, flattened to dotted keys. Each part of an event is taken from the first of its
 * usual spellings that has a usable value. Whatever nobody takes becomes a field, so a time that
 * cannot be read is kept.
 */
public final class JsonEvent {
  /** Members beyond so many are left out, and the event says that it was cut. */
  public static final int MAX_FIELDS = 1000;

  private static final List<String> TIME =
      List.of("timestamp", "@timestamp", "time", "ts", "timeMillis", "asctime");
  private static final List<String> LEVEL = List.of("level", "severity", "log.level", "levelname");
  private static final List<String> MESSAGE = List.of("message", "msg", "body", "log");
  private static final List<String> LOGGER =
      List.of("logger", "category", "logger_name", "loggerName", "log.logger");
  private static final List<String> THREAD =
      List.of("thread", "threadName", "thread_name", Attributes.THREAD, "process.thread.name");
  private static final List<String> THROWABLE =
      List.of(
          "throwable",
          "stack_trace",
          "exception",
          "exc_info",
          Attributes.THROWABLE,
          "error.stack_trace");
  private static final Map<String, List<String>> CONTEXT =
      Map.of(
          Attributes.RUN, List.of("run"),
          Attributes.INSTANCE, List.of("instance"),
          Attributes.HOST, List.of("host", "hostname", Attributes.HOST),
          Attributes.CONTAINER, List.of("container", "container_id"),
          Attributes.YARN_APPLICATION, List.of("yarn_application", "application_id"));

  /** What is kept even of an object with too many members. */
  private static final Set<String> PARTS =
      Stream.of(
              TIME,
              LEVEL,
              MESSAGE,
              LOGGER,
              THREAD,
              THROWABLE,
              List.of("namespace", "application", "program"))
          .flatMap(List::stream)
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern EPOCH =
      Pattern.compile("\\d{9,19}(\\.\\d{1,20})?([eE]\\+?\\d)?|\\d\\.\\d{1,20}[eE]\\+?1?\\d");

  /** In seconds this is the year 5138, and in milliseconds 1973; so size tells the unit. */
  private static final BigDecimal LEAST_EPOCH_NANOS = new BigDecimal("1e17");

  private final Times times;
  private final Map<String, String> members = new LinkedHashMap<>();
  private final Map<String, String> fields = new LinkedHashMap<>();
  private final Set<String> properties = new HashSet<>();
  private long omittedBytes;
  private long epochNanos = Times.NONE;

  JsonEvent(Times times) {
    this.times = times;
  }

  /** The member of this dotted name, unless it has been taken. */
  public @Nullable String get(String key) {
    return members.get(key);
  }

  public @Nullable String remove(String key) {
    return members.remove(key);
  }

  /** Sets a member, in place of any that has the name and is not a property. */
  public void put(String key, String value) {
    if (!properties.contains(key)) {
      put(members, key, value);
    }
  }

  /** Sets one of Pulse's {@code properties}, which win over members wherever they stand. */
  void putProperty(String key, String value) {
    put(members, key, value);
    if (members.containsKey(key)) {
      properties.add(key);
    }
  }

  /** Sets a field, whose name has no meaning even if it is {@code level} or {@code host}. */
  void putField(String key, String value) {
    put(fields, key, value);
  }

  private void put(Map<String, String> into, String key, String value) {
    if (members.size() + fields.size() < MAX_FIELDS
        || into.containsKey(key)
        || PARTS.contains(key)) {
      into.put(key, value);
    } else {
      omittedBytes += key.length() + value.length();
    }
  }

  /**
   * Takes the stream that the object names. Its application and program stand in for each other.
   *
   * @throws IllegalArgumentException for a name that a stream cannot have
   */
  public StreamId takeStream(StreamId otherwise) {
    String namespace = takeText(List.of("namespace"));
    String application = takeText(List.of("application"));
    String program = takeText(List.of("program"));
    if (application.isEmpty() && program.isEmpty()) {
      application = otherwise.application();
      program = otherwise.program();
    }
    return new StreamId(
        namespace.isEmpty() ? otherwise.namespace() : namespace,
        application.isEmpty() ? program : application,
        program.isEmpty() ? application : program);
  }

  /** Takes the host, run, instance, container and YARN application that the object names. */
  public Source takeContext(Source otherwise) {
    Source source = otherwise;
    for (Map.Entry<String, List<String>> part : CONTEXT.entrySet()) {
      source = source.with(part.getKey(), takeText(part.getValue()));
    }
    return source;
  }

  /** The object's time, or 0 if it has none that can be read. */
  public long epochNanos() {
    if (epochNanos == Times.NONE) {
      epochNanos = Objects.requireNonNullElse(take(TIME, this::readTime), 0L);
    }
    return epochNanos;
  }

  /** Begins the event, at its own time if it has one, with all that is left. The caller ends it. */
  public RecordEncoder begin(RecordEncoder encoder, long number, long otherwiseNanos) {
    encoder.begin(
        number,
        epochNanos() == 0 ? otherwiseNanos : epochNanos(),
        Objects.requireNonNullElse(take(LEVEL, Levels::named), Level.INFO),
        takeText(LOGGER));
    encoder.message(takeText(MESSAGE));
    String thread = takeText(THREAD);
    if (!thread.isEmpty()) {
      encoder.thread(thread);
    }
    String throwable = takeText(THROWABLE).stripTrailing();
    if (!throwable.isEmpty()) {
      encoder.throwable(throwable);
    }
    members.forEach(encoder::field);
    fields.forEach(encoder::field);
    return encoder.omitted(omittedBytes);
  }

  private String takeText(List<String> spellings) {
    return Objects.requireNonNullElse(take(spellings, text -> text), "");
  }

  private <T> @Nullable T take(List<String> spellings, Function<String, @Nullable T> reader) {
    for (String key : spellings) {
      String text = members.get(key);
      T value = text == null || text.isEmpty() ? null : reader.apply(text);
      if (value != null || "".equals(text)) {
        members.remove(key);
      }
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private @Nullable Long readTime(String text) {
    byte[] bytes = text.strip().getBytes(ISO_8859_1);
    long nanos = times.iso(bytes, 0, bytes.length);
    if (nanos != Times.NONE) {
      return nanos;
    }
    if (!EPOCH.matcher(text).matches()) {
      return null;
    }
    BigDecimal epoch = new BigDecimal(text);
    for (int unit = 0; unit < 3 && epoch.compareTo(LEAST_EPOCH_NANOS) < 0; unit++) {
      epoch = epoch.movePointRight(3);
    }
    boolean plausible =
        epoch.compareTo(LEAST_EPOCH_NANOS) >= 0 && epoch.toBigInteger().bitLength() < Long.SIZE;
    return plausible ? epoch.longValue() : null;
  }
}
