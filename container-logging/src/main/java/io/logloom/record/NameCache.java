package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Caches the UTF-8 of logger, thread and field names, which a program repeats often. Thread-safe:
 * entries are immutable, so a race only costs a second encoding.
 */
final class NameCache {
  /** Callers must not pass longer names, which bounds the memory. */
  static final int MAX_LENGTH = 200;

  private static final @Nullable NameCache[] RECENT = new NameCache[1024];

  private final String name;
  private final byte[] utf8;

  private NameCache(String name) {
    this.name = name;
    this.utf8 = name.getBytes(UTF_8);
  }

  static byte[] utf8(String name) {
    int slot = name.hashCode() & (RECENT.length - 1);
    NameCache known = RECENT[slot];
    if (known == null || !known.name.equals(name)) {
      known = new NameCache(name);
      RECENT[slot] = known;
    }
    return known.utf8;
  }
}
