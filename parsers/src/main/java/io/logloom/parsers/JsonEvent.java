package io.logloom.parsers;

import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, flattened to dotted keys. Each part of an event is taken from the first of its
 * keys that has a usable value. All other members become fields, so even an unreadable time is
 * kept.
 *
 * <p>A reader has one instance, which it fills anew for each object. Its values lie in the input.
 */
public final class JsonEvent {
  /** Further members are left out, and the event is marked as cut. */
  public static final int MAX_FIELDS = 1000;

  private static final int MAX_TIME_LENGTH = 64;
  private static final int MAX_LEVEL_NAMES = 32;
  private static final EventPart[] CONTEXT = {
    EventPart.RUN,
    EventPart.INSTANCE,
    EventPart.HOST,
    EventPart.CONTAINER,
    EventPart.YARN_APPLICATION
  };

  /** Where in the object a value stood. */
  enum Kind {
    MEMBER,
    /** One of Pulse's {@code properties}, which override members in any order. */
    PROPERTY,
    /** A plain field, even if its name is {@code level} or {@code host}. */
    FIELD
  }

  private final TimestampParser times;
  private final SourceCache sources = new SourceCache();
  private final Utf8[] names = new Utf8[SourceCache.STREAM_NAMES + CONTEXT.length];
  private final Map<Utf8, Level> levels = new HashMap<>();

  /** The members that may be an {@link EventPart}, by slot. */
  private final Utf8[] parts = new Utf8[EventPart.KEYS.size()];

  /** A bit for each slot whose member is there and has not been taken. */
  private long untaken;

  private final Map<String, Utf8> members = new LinkedHashMap<>();
  private final Map<String, Utf8> fields = new LinkedHashMap<>();
  private final Set<String> properties = new HashSet<>();
  private long omittedBytes;
  private long epochNanos;
  private @Nullable String unusableTime;

  JsonEvent(TimestampParser times) {
    this.times = times;
    Arrays.setAll(parts, slot -> new Utf8(Utf8.EMPTY.bytes(), 0, 0));
    clear();
  }

  /** Clears it, and lets go of the input. */
  void release() {
    for (Utf8 part : parts) {
      part.set(Utf8.EMPTY.bytes(), 0, 0);
    }
    clear();
  }

  void clear() {
    untaken = 0;
    members.clear();
    fields.clear();
    properties.clear();
    omittedBytes = 0;
    epochNanos = TimestampParser.NONE;
    unusableTime = null;
  }

  /** Whether it has a member of this dotted name that has not been taken. */
  public boolean has(String key) {
    return valueOf(key) != null;
  }

  /** The member of this dotted name, unless it has been taken. */
  public @Nullable String get(String key) {
    return Objects.toString(valueOf(key), null);
  }

  private @Nullable Utf8 valueOf(String key) {
    int slot = EventPart.slotOf(key);
    if (slot == EventPart.NO_SLOT) {
      return members.get(key);
    }
    return (untaken & 1L << slot) == 0 ? null : parts[slot];
  }

  public void remove(String key) {
    int slot = EventPart.slotOf(key);
    if (slot == EventPart.NO_SLOT) {
      members.remove(key);
    } else {
      untaken &= ~(1L << slot);
    }
  }

  /** Sets a member, unless a property has the same name. */
  public void put(String key, String value) {
    put(Kind.MEMBER, key, Utf8.of(value));
  }

  void put(Kind kind, String key, Utf8 value) {
    put(kind, key, kind == Kind.FIELD ? EventPart.NO_SLOT : EventPart.slotOf(key), value);
  }

  /** For a caller that knows the key's slot already. */
  void put(Kind kind, String key, int slot, Utf8 value) {
    if (kind == Kind.MEMBER && !properties.isEmpty() && properties.contains(key)) {
      return;
    }
    Map<String, Utf8> others = kind == Kind.FIELD ? fields : members;
    if (slot != EventPart.NO_SLOT) {
      // An event's parts are kept even if the object has too many members.
      parts[slot].set(value.bytes(), value.offset(), value.length());
      untaken |= 1L << slot;
    } else if (hasRoom() || others.containsKey(key)) {
      others.put(key, new Utf8(value.bytes(), value.offset(), value.length()));
    } else {
      omittedBytes += key.length() + value.length();
      return;
    }
    if (kind == Kind.PROPERTY) {
      properties.add(key);
    }
  }

  private boolean hasRoom() {
    return Long.bitCount(untaken) + members.size() + fields.size() < MAX_FIELDS;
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
    return takeContext(otherwise, Utf8.EMPTY, Utf8.EMPTY, Utf8.EMPTY);
  }

  private Source takeContext(Source otherwise, Utf8 namespace, Utf8 application, Utf8 program) {
    names[0] = namespace;
    names[1] = application;
    names[2] = program;
    for (int i = 0; i < CONTEXT.length; i++) {
      names[SourceCache.STREAM_NAMES + i] = takeText(CONTEXT[i]);
    }
    return sources.of(otherwise, names);
  }

  /** The object's time, or 0 if it has none that can be read. */
  public long epochNanos() {
    if (epochNanos == TimestampParser.NONE) {
      epochNanos = takeTime();
    }
    return epochNanos;
  }

  /** Begins the event, with all members that have not been taken. The caller ends it. */
  public RecordEncoder begin(RecordEncoder encoder, long number, long otherwiseNanos) {
    long nanos = epochNanos() == 0 ? otherwiseNanos : epochNanos;
    Utf8 logger = takeText(EventPart.LOGGER);
    encoder.begin(number, nanos, takeLevel(), logger.bytes(), logger.offset(), logger.length());
    Utf8 message = takeText(EventPart.MESSAGE);
    encoder.message(message.bytes(), message.offset(), message.length());
    Utf8 thread = takeText(EventPart.THREAD);
    if (!thread.isEmpty()) {
      encoder.thread(thread.bytes(), thread.offset(), thread.length());
    }
    Utf8 throwable = takeText(EventPart.THROWABLE).stripTrailing();
    if (!throwable.isEmpty()) {
      encoder.throwable(throwable.bytes(), throwable.offset(), throwable.length());
    }
    if (epochNanos == 0 && unusableTime != null) {
      encoder.claimedTime(
          unusableTime.substring(0, Math.min(unusableTime.length(), MAX_TIME_LENGTH)));
    }
    if (untaken != 0 || !members.isEmpty() || !fields.isEmpty()) {
      writeFields(encoder);
    }
    return encoder.omitted(omittedBytes);
  }

  private void writeFields(RecordEncoder encoder) {
    BiConsumer<String, Utf8> write =
        (key, value) -> encoder.field(key, value.bytes(), value.offset(), value.length());
    for (long left = untaken; left != 0; left &= left - 1) {
      int slot = Long.numberOfTrailingZeros(left);
      write.accept(EventPart.KEYS.get(slot), parts[slot]);
    }
    members.forEach(write);
    fields.forEach(write);
  }

  private Utf8 takeText(EventPart part) {
    int slot = nextSlot(part, 0);
    return slot == EventPart.NO_SLOT ? Utf8.EMPTY : take(slot);
  }

  private Level takeLevel() {
    for (int slot = -1; (slot = nextSlot(EventPart.LEVEL, slot + 1)) != EventPart.NO_SLOT; ) {
      Level level = levelNamed(parts[slot]);
      if (level != null) {
        take(slot);
        return level;
      }
    }
    return Level.INFO;
  }

  private @Nullable Level levelNamed(Utf8 name) {
    Level level = levels.get(name);
    if (level == null) {
      level = LevelNames.named(name.toString());
      if (level != null && levels.size() < MAX_LEVEL_NAMES && name.length() <= 2 * Long.BYTES) {
        levels.put(name.copy(), level);
      }
    }
    return level;
  }

  private long takeTime() {
    for (int slot = -1; (slot = nextSlot(EventPart.TIME, slot + 1)) != EventPart.NO_SLOT; ) {
      long nanos = times.isoOrEpoch(parts[slot]);
      if (nanos <= 0 && unusableTime == null) {
        unusableTime = parts[slot].toString();
      }
      if (nanos != TimestampParser.NONE) {
        take(slot);
        return nanos;
      }
    }
    return 0;
  }

  /** The part's first slot from {@code from} on that has a text. Takes the empty ones before it. */
  private int nextSlot(EventPart part, int from) {
    for (long left = untaken & part.slots() & -1L << from; left != 0; left &= left - 1) {
      int slot = Long.numberOfTrailingZeros(left);
      if (!parts[slot].isEmpty()) {
        return slot;
      }
      take(slot);
    }
    return EventPart.NO_SLOT;
  }

  private Utf8 take(int slot) {
    untaken &= ~(1L << slot);
    return parts[slot];
  }
}
