package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Caches the strings for short, repeated byte sequences such as hosts, to avoid garbage. */
final class StringCache {
  private static final int MAX_KEPT_BYTES = 255;

  private final byte[][] texts;
  private final String[] names;

  /** The number of slots is a power of two. */
  StringCache(int slots) {
    texts = new byte[slots][];
    names = new String[slots];
  }

  String of(byte[] bytes, int from, int to) {
    if (to - from > MAX_KEPT_BYTES) {
      return new String(bytes, from, to - from, UTF_8);
    }
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = 31 * hash + bytes[i];
    }
    int slot = hash & (texts.length - 1);
    byte[] kept = texts[slot];
    if (kept == null || !Arrays.equals(kept, 0, kept.length, bytes, from, to)) {
      texts[slot] = Arrays.copyOfRange(bytes, from, to);
      names[slot] = new String(bytes, from, to - from, UTF_8);
    }
    return names[slot];
  }
}
