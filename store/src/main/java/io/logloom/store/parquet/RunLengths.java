package io.logloom.store.parquet;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/**
 * Small numbers as runs of equal ones, written in Parquet's hybrid of run lengths and bit packing.
 * Most columns have a few long runs, and the library's codecs would visit each of their values.
 */
final class RunLengths {
  private static final int GROUP = 8;

  private final IntColumn values = new IntColumn();
  private final IntColumn ends = new IntColumn();
  private int total;

  void add(int value, int count) {
    int last = values.size() - 1;
    total += count;
    if (last >= 0 && values.get(last) == value) {
      ends.set(last, total);
    } else if (count > 0) {
      values.add(value);
      ends.add(total);
    }
  }

  int runs() {
    return values.size();
  }

  int value(int run) {
    return values.get(run);
  }

  int count(int run) {
    return ends.get(run) - ends.startOf(run);
  }

  int total() {
    return total;
  }

  /** Writes definition or repetition levels of 0 and 1. */
  void writeLevels(ByteSink page) throws IOException {
    int lengthAt = page.size();
    page.writeIntLittleEndian(0);
    write(page, 1);
    Bytes.setInt(page.array(), lengthAt, page.size() - lengthAt - Integer.BYTES);
  }

  /** Writes indexes into a dictionary, in whole bytes: the compressor then finds their patterns. */
  void writeIndexes(ByteSink page, int entries) throws IOException {
    int width =
        Byte.SIZE * BytesUtils.paddedByteCountFromBits(BytesUtils.getWidthFromMaxInt(entries));
    page.write(width);
    write(page, width);
  }

  private void write(ByteSink page, int width) throws IOException {
    if (runs() * GROUP <= total) {
      for (int run = 0; run < runs(); run++) {
        BytesUtils.writeUnsignedVarInt(count(run) << 1, page);
        BytesUtils.writeIntLittleEndianPaddedOnBitWidth(page, value(run), width);
      }
      return;
    }
    int groups = (total + GROUP - 1) / GROUP;
    BytesUtils.writeUnsignedVarInt(groups << 1 | 1, page);
    byte[] bytes = page.reserve(groups * width + Long.BYTES);
    int at = page.size();
    Arrays.fill(bytes, at, at + groups * width, (byte) 0);
    long bits = 0;
    int bitCount = 0;
    for (int run = 0, row = 0; run < runs(); run++) {
      for (long value = value(run); row < ends.get(run); row++) {
        bits |= value << bitCount;
        bitCount += width;
        Bytes.setLong(bytes, at, bits);
        at += bitCount >>> 3;
        bits >>>= bitCount & ~7;
        bitCount &= 7;
      }
    }
    page.resize(page.size() + groups * width);
  }
}
