package io.logloom.store.counts;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import io.logloom.record.Level;
import java.io.IOException;
import java.util.Arrays;

/** One series' counts by time and level, being added up. Adding in the order of time is fastest. */
public final class Timeline {
  private static final int LEVELS = Level.values().length;
  private static final int MAX_VARINT_BYTES = 10;

  private long[] times = new long[4];
  private long[] counts = new long[times.length * LEVELS];
  private int size;

  /** Takes counts, with the level as its ordinal and the time in epoch seconds. */
  @FunctionalInterface
  public interface Visitor {
    void accept(long second, int level, long count);
  }

  /** Gives the visitor what {@link #pack} wrote. */
  public static void unpack(byte[] packed, Visitor visitor) {
    CodedInputStream in = CodedInputStream.newInstance(packed);
    try {
      for (long time = 0; !in.isAtEnd(); ) {
        time += in.readSInt64();
        for (int levels = in.readRawByte(); levels != 0; levels &= levels - 1) {
          visitor.accept(time, Integer.numberOfTrailingZeros(levels), in.readUInt64());
        }
      }
    } catch (IOException e) {
      throw new IllegalStateException("Counts that passed their checksum are malformed", e);
    }
  }

  void add(long second, int level, long count) {
    int slot = size > 0 && times[size - 1] == second ? size - 1 : slotOf(second);
    counts[slot * LEVELS + level] += count;
  }

  /** For each time: its distance from the last, a bit for each level counted, and those counts. */
  byte[] pack() {
    byte[] packed = new byte[size * (1 + (1 + LEVELS) * MAX_VARINT_BYTES)];
    CodedOutputStream out = CodedOutputStream.newInstance(packed);
    try {
      for (int slot = 0; slot < size; slot++) {
        out.writeSInt64NoTag(times[slot] - (slot == 0 ? 0 : times[slot - 1]));
        int levelsAt = out.getTotalBytesWritten();
        out.writeRawByte(0);
        for (int level = 0; level < LEVELS; level++) {
          if (counts[slot * LEVELS + level] != 0) {
            packed[levelsAt] |= (byte) (1 << level);
            out.writeUInt64NoTag(counts[slot * LEVELS + level]);
          }
        }
      }
    } catch (IOException e) {
      throw new AssertionError("There is room for the longest numbers", e);
    }
    return Arrays.copyOf(packed, out.getTotalBytesWritten());
  }

  private int slotOf(long second) {
    int found =
        size == 0 || second > times[size - 1]
            ? -size - 1
            : Arrays.binarySearch(times, 0, size, second);
    if (found >= 0) {
      return found;
    }
    int slot = -found - 1;
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      counts = Arrays.copyOf(counts, 2 * size * LEVELS);
    }
    System.arraycopy(times, slot, times, slot + 1, size - slot);
    System.arraycopy(counts, slot * LEVELS, counts, (slot + 1) * LEVELS, (size - slot) * LEVELS);
    times[slot] = second;
    Arrays.fill(counts, slot * LEVELS, (slot + 1) * LEVELS, 0);
    size++;
    return slot;
  }
}
