package io.logloom.store.parquet;

import io.logloom.core.column.ByteSink;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.IntColumn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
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

  /** The inverse of {@link #write}, for {@code total} values. Those outside the window may be 0. */
  static RunLengths read(ByteBuffer page, int width, int total, Window window) throws IOException {
    RunLengths runs = new RunLengths();
    InputStream in = ByteBufferInputStream.wrap(page);
    while (runs.total < Math.min(total, window.to())) {
      int header = BytesUtils.readUnsignedVarInt(in);
      if ((header & 1) == 0) {
        runs.add(
            BytesUtils.readIntLittleEndianPaddedOnBitWidth(in, width),
            Math.min(header >>> 1, total - runs.total));
      } else {
        int end = Math.min(Math.min(total, window.to()), runs.total + (header >>> 1) * GROUP);
        int skippedGroups = Math.max(0, Math.min(end, window.from()) - runs.total) / GROUP;
        in.skipNBytes((long) skippedGroups * width);
        runs.add(0, skippedGroups * GROUP);
        runs.unpack(
            in.readNBytes((end - runs.total + GROUP - 1) / GROUP * width), width, end - runs.total);
      }
    }
    runs.add(0, total - runs.total);
    return runs;
  }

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

  /** Of the values before this index. */
  int sumBefore(int index) {
    int sum = 0;
    for (int run = 0; run < runs() && ends.startOf(run) < index; run++) {
      sum += value(run) * (Math.min(index, ends.get(run)) - ends.startOf(run));
    }
    return sum;
  }

  /** The index of the zero that has this many before it; past the last zero, the total. */
  int indexOfZero(int before) {
    int left = before;
    for (int run = 0; run < runs(); run++) {
      if (value(run) == 0 && left < count(run)) {
        return ends.startOf(run) + left;
      }
      left -= value(run) == 0 ? count(run) : 0;
    }
    return total;
  }

  int valueAt(int index) {
    int low = 0;
    for (int high = runs() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (ends.get(middle) > index) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return value(low);
  }

  /** Sets the index that follows each run. */
  void markEnds(BitSet indexes) {
    IntStream.range(0, runs()).forEach(run -> indexes.set(ends.get(run)));
  }

  /** The window's values, each replaced by its entry in {@code translation}. */
  int[] expand(int[] translation, Window window) {
    int[] some = new int[window.to() - window.from()];
    for (int run = 0, at = window.from(); at < window.to(); run++) {
      int value = translation[value(run)];
      for (int end = Math.min(window.to(), ends.get(run)); at < end; at++) {
        some[at - window.from()] = value;
      }
    }
    return some;
  }

  /** Of these zeros and ones, adds the next of {@code indexes} to each one. */
  RunLengths fillOnesFrom(RunLengths indexes) {
    RunLengths filled = new RunLengths();
    int used = 0;
    for (int run = 0, next = 0; run < runs(); run++) {
      filled.add(0, value(run) == 0 ? count(run) : 0);
      while (filled.total < ends.get(run)) {
        int count = Math.min(ends.get(run) - filled.total, indexes.ends.get(next) - used);
        filled.add(1 + indexes.value(next), count);
        used += count;
        next += used == indexes.ends.get(next) ? 1 : 0;
      }
    }
    return filled;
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
    int end = page.size() + groups * width;
    long bits = 0;
    int bitCount = 0;
    for (int run = 0; run < runs(); run++) {
      for (int left = count(run); left > 0; left--) {
        bits |= (long) value(run) << bitCount;
        for (bitCount += width; bitCount >= Byte.SIZE; bitCount -= Byte.SIZE) {
          page.write((int) bits);
          bits >>>= Byte.SIZE;
        }
      }
    }
    for (; page.size() < end; bits = 0) {
      page.write((int) bits);
    }
  }

  private void unpack(byte[] packed, int width, int count) {
    long bits = 0;
    for (int i = 0, at = 0, bitCount = 0; i < count; i++, bitCount -= width) {
      for (; bitCount < width; bitCount += Byte.SIZE) {
        bits |= (packed[at++] & 0xffL) << bitCount;
      }
      add((int) (bits & ((1L << width) - 1)), 1);
      bits >>>= width;
    }
  }
}
