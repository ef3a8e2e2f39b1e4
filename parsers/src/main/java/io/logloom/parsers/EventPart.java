package io.logloom.parsers;

import io.logloom.record.Attributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The parts of an event, each with the keys that JSON loggers use for it, best first. */
enum EventPart {
  TIME("timestamp", "@timestamp", "time", "ts", "timeMillis", "asctime"),
  LEVEL("level", "severity", "log.level", "levelname"),
  MESSAGE("message", "msg", "body", "log"),
  LOGGER("logger", "category", "logger_name", "loggerName", "log.logger"),
  THREAD("thread", "threadName", "thread_name", Attributes.THREAD, "process.thread.name"),
  THROWABLE(
      "throwable",
      "stack_trace",
      "exception",
      "exc_info",
      Attributes.THROWABLE,
      "error.stack_trace"),
  NAMESPACE("namespace"),
  APPLICATION("application"),
  PROGRAM("program"),
  RUN("run"),
  INSTANCE("instance"),
  HOST("host", "hostname", Attributes.HOST),
  CONTAINER("container", "container_id"),
  YARN_APPLICATION("yarn_application", "application_id");

  /** The keys of all parts. A key's index in this list is its slot. There may be up to 63. */
  static final List<String> KEYS =
      Arrays.stream(values()).flatMap(part -> Arrays.stream(part.keys)).toList();

  static final int NO_SLOT = -1;

  private static final Map<String, Integer> SLOTS =
      KEYS.stream().collect(Collectors.toMap(key -> key, KEYS::indexOf));
  private static final long[] SLOT_BITS =
      Arrays.stream(values())
          .mapToLong(part -> ((1L << part.keys.length) - 1) << slotOf(part.keys[0]))
          .toArray();

  @SuppressWarnings("ImmutableEnumChecker") // Private, and never written to.
  private final String[] keys;

  EventPart(String... keys) {
    this.keys = keys;
  }

  static int slotOf(String key) {
    return SLOTS.getOrDefault(key, NO_SLOT);
  }

  /** A bit for each of its slots. */
  long slots() {
    return SLOT_BITS[ordinal()];
  }
}
