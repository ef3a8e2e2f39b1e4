package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, flattened to dotted keys. Each part of an event is taken from the first of its
 * keys that has a usable value. All other members become fields, so even an unreadable time is
 * kept.
 */
public final class JsonEvent {
  /** Further members are left out, and the event is marked as cut. */
  public static final int MAX_FIELDS = 1000;

  private static final int MAX_TIME_LENGTH = 64;

  private static final Pattern EPOCH =
      Pattern.compile("\\d{9,19}(\\.\\d{1,20})?([eE]\\+?\\d)?|\\d\\.\\d{1,20}[eE]\\+?1?\\d");

  /** 10^11 seconds is the year 5138, and 10^11 ms is 1973, so the size gives the unit. */
  private static final BigDecimal LEAST_EPOCH_NANOS = BigDecimal.TEN.pow(17);

  private static final BigDecimal MOST_EPOCH_NANOS = BigDecimal.valueOf(Long.MAX_VALUE);

  private final TimestampParser times;
  private final SourceCache sources;

  /** The members that may be an {@link EventPart}, by slot. */
  private final @Nullable String[] parts = new String[EventPart.KEYS.size()];

  private int partCount;
  private final Map<String, String> members = new LinkedHashMap<>();
  private final Map<String, String> fields = new LinkedHashMap<>();
  private final Set<String> properties = new HashSet<>();
  private long omittedBytes;
  private long epochNanos = TimestampParser.NONE;
  private @Nullable String unusableTime;

  JsonEvent(TimestampParser times, SourceCache sources) {
    this.sources = sources;
    this.times = times;
  }

  /** The member of this dotted name, unless it has been taken. */
  public @Nullable String get(String key) {
    int slot = EventPart.slotOf(key);
    return slot == EventPart.NO_SLOT ? members.get(key) : parts[slot];
  }

  public void remove(String key) {
    int slot = EventPart.slotOf(key);
    if (slot == EventPart.NO_SLOT) {
      members.remove(key);
    } else {
      set(slot, null);
    }
  }

  /** Sets a member, unless a property has the same name. */
  public void put(String key, String value) {
    if (!properties.contains(key)) {
      putMember(key, value);
    }
  }

  /** Sets one of Pulse's {@code properties}, which override members in any order. */
  void putProperty(String key, String value) {
    putMember(key, value);
    if (get(key) != null) {
      properties.add(key);
    }
  }

  /** Sets a plain field, even if its name is {@code level} or {@code host}. */
  void putField(String key, String value) {
    put(fields, key, value);
  }

  /** An event's parts are kept even if the object has too many members. */
  private void putMember(String key, String value) {
    int slot = EventPart.slotOf(key);
    if (slot == EventPart.NO_SLOT) {
      put(members, key, value);
    } else {
      set(slot, value);
    }
  }

  private void set(int slot, @Nullable String value) {
    partCount += (value == null ? 0 : 1) - (parts[slot] == null ? 0 : 1);
    parts[slot] = value;
  }

  private void put(Map<String, String> into, String key, String value) {
    if (partCount + members.size() + fields.size() < MAX_FIELDS || into.containsKey(key)) {
      into.put(key, value);
    } else {
      omittedBytes += key.length() + value.length();
    }
  }

  /**
   * Takes the stream and context that the object names. A missing application defaults to the
   * program, and the other way round.
   *
   * @throws IllegalArgumentException for a name that a stream cannot have
   */
  public Source takeSource(Source otherwise) {
    return takeContext(
        otherwise,
        takeText(EventPart.NAMESPACE),
        takeText(EventPart.APPLICATION),
        takeText(EventPart.PROGRAM));
  }

  /** Takes the host, run, instance, container and YARN application that the object names. */
  public Source takeContext(Source otherwise) {
    return takeContext(otherwise, "", "", "");
  }

  private Source takeContext(
      Source otherwise, String namespace, String application, String program) {
    return sources.of(
        new SourceCache.Named(
            otherwise,
            namespace,
            application,
            program,
            takeText(EventPart.RUN),
            takeText(EventPart.INSTANCE),
            takeText(EventPart.HOST),
            takeText(EventPart.CONTAINER),
            takeText(EventPart.YARN_APPLICATION)));
  }

  /** The object's time, or 0 if it has none that can be read. */
  public long epochNanos() {
    if (epochNanos == TimestampParser.NONE) {
      epochNanos = Objects.requireNonNullElse(take(EventPart.TIME, this::readTime), 0L);
    }
    return epochNanos;
  }

  /** Begins the event, with all members that have not been taken. The caller ends it. */
  public RecordEncoder begin(RecordEncoder encoder, long number, long otherwiseNanos) {
    encoder.begin(
        number,
        epochNanos() == 0 ? otherwiseNanos : epochNanos(),
        Objects.requireNonNullElse(take(EventPart.LEVEL, LevelNames::named), Level.INFO),
        takeText(EventPart.LOGGER));
    encoder.message(takeText(EventPart.MESSAGE));
    String thread = takeText(EventPart.THREAD);
    if (!thread.isEmpty()) {
      encoder.thread(thread);
    }
    String throwable = takeText(EventPart.THROWABLE).stripTrailing();
    if (!throwable.isEmpty()) {
      encoder.throwable(throwable);
    }
    if (epochNanos == 0 && unusableTime != null) {
      encoder.claimedTime(
          unusableTime.substring(0, Math.min(unusableTime.length(), MAX_TIME_LENGTH)));
    }
    for (int slot = 0; partCount > 0 && slot < parts.length; slot++) {
      String untaken = parts[slot];
      if (untaken != null) {
        encoder.field(EventPart.KEYS.get(slot), untaken);
      }
    }
    members.forEach(encoder::field);
    fields.forEach(encoder::field);
    return encoder.omitted(omittedBytes);
  }

  private String takeText(EventPart part) {
    return Objects.requireNonNullElse(take(part, text -> text), "");
  }

  private <T> @Nullable T take(EventPart part, Function<String, @Nullable T> reader) {
    for (int slot = part.firstSlot(); slot < part.endSlot(); slot++) {
      String text = parts[slot];
      T value = text == null || text.isEmpty() ? null : reader.apply(text);
      if (value != null || "".equals(text)) {
        set(slot, null);
      }
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private @Nullable Long readTime(String text) {
    Long nanos = parseTime(text);
    if (unusableTime == null && (nanos == null || nanos == 0)) {
      unusableTime = text;
    }
    return nanos;
  }

  private @Nullable Long parseTime(String text) {
    byte[] bytes = text.strip().getBytes(ISO_8859_1);
    long nanos = times.iso(bytes, 0, bytes.length);
    if (nanos != TimestampParser.NONE) {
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
        epoch.compareTo(LEAST_EPOCH_NANOS) >= 0 && epoch.compareTo(MOST_EPOCH_NANOS) <= 0;
    return plausible ? epoch.longValue() : null;
  }
}
