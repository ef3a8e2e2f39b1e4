package io.logloom.store.parquet;

import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/** Reads what {@link RunLengths} writes. Unlike the library's reader, it can skip values. */
final class HybridReader {
  private static final int REPEATED = -1;

  private final Page page;
  private final int width;
  private int packedFrom;
  private int repeated;
  private int next;
  private int end;

  HybridReader(Page page, int width) {
    this.page = page;
    this.width = width;
  }

  int peek() {
    enterRun();
    return packedFrom == REPEATED ? repeated : (int) page.unpack(packedFrom, next, width);
  }

  /** How many values from here on are known to be equal: at least one. */
  int alike() {
    enterRun();
    return packedFrom == REPEATED ? end - next : 1;
  }

  void skip(int count) {
    for (int left = count; left > 0; ) {
      enterRun();
      int some = Math.min(left, end - next);
      next += some;
      left -= some;
    }
  }

  /** Fills the array from index {@code from} up to {@code to} with the next values. */
  void read(int[] into, int from, int to) {
    for (int at = from; at < to; ) {
      enterRun();
      int some = Math.min(to - at, end - next);
      if (packedFrom == REPEATED) {
        Arrays.fill(into, at, at + some, repeated);
      } else if (width == Byte.SIZE) {
        for (int i = 0, start = packedFrom + next; i < some; i++) {
          into[at + i] = page.bytes[start + i] & 0xff;
        }
      } else {
        for (int i = 0; i < some; i++) {
          into[at + i] = (int) page.unpack(packedFrom, next + i, width);
        }
      }
      next += some;
      at += some;
    }
  }

  private void enterRun() {
    while (next == end) {
      int header = (int) page.takeVarLong();
      next = 0;
      end = header >>> 1;
      if ((header & 1) == 0) {
        packedFrom = REPEATED;
        repeated =
            (int) page.unpack(page.take(BytesUtils.paddedByteCountFromBits(width)), 0, width);
      } else {
        packedFrom = page.take(end * width);
        end *= Byte.SIZE;
      }
    }
  }
}
