package io.logloom.parsers;

/**
 * The layout of the numbers of a file's events, as docs/formats.md specifies it. A number holds the
 * index of its stretch, a hash, and the event's position.
 */
public final class EventNumbers {
  private static final int INDEX_SHIFT = 54;
  private static final long HASH_BITS = 0x3f_ffffL << Integer.SIZE;
  private static final long APART = 1L << 62;
  private static final long SHORT_POSITION = 0x3f_ffff;
  private static final int SIZE_BITS = 20;
  private static final long MAX_SIZE = (1 << SIZE_BITS) - 1;

  private EventNumbers() {}

  /** The number of the stretch after this one, without a position. */
  public static long nextStretch(long stretch, long hash) {
    return ((stretch >>> INDEX_SHIFT) + 1) << INDEX_SHIFT | (hash & HASH_BITS);
  }

  /** A different stretch at the same position, for a file that is known to be another file. */
  public static long salted(long stretch, long salt) {
    return stretch ^ (mix(salt) & HASH_BITS);
  }

  /** A number outside all stretches, for a later part of an event, or if its number is taken. */
  public static long apart(long number, long size, long variant) {
    long order =
        (number & SHORT_POSITION) << (2 * SIZE_BITS) | Math.min(size, MAX_SIZE) << SIZE_BITS;
    return APART | order | (mix(mix(number) + variant) & MAX_SIZE);
  }

  public static boolean isApart(long number) {
    return number >= APART;
  }

  /** The position in a number that is not {@link #apart}. */
  public static long positionOf(long number) {
    return number & 0xffff_ffffL;
  }

  /** The low bits of the position, which a number keeps even if it is {@link #apart}. */
  public static long shortPositionOf(long number) {
    return (isApart(number) ? number >>> (2 * SIZE_BITS) : number) & SHORT_POSITION;
  }

  /**
   * Orders events as their file had them. The later parts of an event follow it, by size.
   *
   * @param lastPosition the file's. Most events that are {@link #apart} are near it
   */
  public static long orderOf(long number, long lastPosition) {
    if (number < 1L << INDEX_SHIFT) {
      return number;
    } else if (!isApart(number)) {
      return positionOf(number) << (SIZE_BITS + 1);
    }
    long position = (lastPosition & ~SHORT_POSITION) | shortPositionOf(number);
    return (position << (SIZE_BITS + 1)) + 1 + ((number >>> SIZE_BITS) & MAX_SIZE);
  }

  /** SplitMix64's step. */
  public static long mix(long value) {
    long bits = value + 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
