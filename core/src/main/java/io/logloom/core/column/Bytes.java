package io.logloom.core.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Byte arrays, read several bytes at a time in little-endian order. */
public final class Bytes {
  /** The lowest bit of each byte of a long. Times a byte, it repeats that byte. */
  public static final long EACH = 0x0101010101010101L;

  public static final long HIGH_BITS = EACH << 7;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static int getInt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static void setInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static void setLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  /** Where the value first is from {@code from} on, or else {@code end}, past which a long fits. */
  public static int indexOf(byte[] bytes, byte value, int from, int end) {
    for (int at = from; at < end; at += Long.BYTES) {
      long others = getLong(bytes, at) ^ ((value & 0xff) * EACH);
      long found = (others - EACH) & ~others & HIGH_BITS;
      if (found != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return end;
  }

  /** For short texts, on which {@code Arrays.equals} spends most of its time on the last bytes. */
  public static boolean equal(byte[] one, int offset, byte[] other, int otherOffset, int length) {
    if (length < Long.BYTES) {
      return fewBytes(one, offset, length) == fewBytes(other, otherOffset, length);
    }
    int last = length - Long.BYTES;
    long difference = getLong(one, offset + last) ^ getLong(other, otherOffset + last);
    for (int i = 0; i < last && difference == 0; i += Long.BYTES) {
      difference = getLong(one, offset + i) ^ getLong(other, otherOffset + i);
    }
    return difference == 0;
  }

  /**
   * Fewer than eight bytes. A loop over them would often end where the processor does not expect.
   */
  private static long fewBytes(byte[] bytes, int offset, int length) {
    if (offset <= bytes.length - Long.BYTES) {
      return getLong(bytes, offset) & ((1L << (Byte.SIZE * length)) - 1);
    }
    long few = 0;
    for (int at = offset + length - 1; at >= offset; at--) {
      few = few << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return few;
  }

  public static int crc32(byte[] bytes, int offset, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }

  public static boolean isAscii(byte[] bytes, int offset, int length) {
    int end = offset + length;
    long seen = 0;
    if (length < Long.BYTES) {
      seen = fewBytes(bytes, offset, length);
    } else {
      for (int i = offset; i < end - Long.BYTES; i += Long.BYTES) {
        seen |= getLong(bytes, i);
      }
      seen |= getLong(bytes, end - Long.BYTES);
    }
    return (seen & HIGH_BITS) == 0;
  }
}
