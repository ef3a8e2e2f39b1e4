package io.logloom.store.parquet;

import com.google.common.base.Verify;
import io.logloom.core.column.LongColumn;
import java.util.Objects;

/**
 * Reads a page in Parquet's {@code DELTA_BINARY_PACKED}, which files of version 1 have, as far as
 * it is asked to. The library's reader decodes a whole row group's values, where a search mostly
 * wants a few.
 */
final class DeltaReader {
  private final Page page;
  private final int miniBlocks;
  private final int miniBlockValues;
  private final long[] decoded;

  /** The row of the last of the {@code decoded} values. */
  private int lastRow;

  private long last;
  private long smallestDelta;
  private int widthsAt;
  private int miniBlock;

  DeltaReader(Page page) {
    this.page = page;
    int blockValues = (int) page.takeVarLong();
    this.miniBlocks = (int) page.takeVarLong();
    this.miniBlockValues = blockValues / miniBlocks;
    this.miniBlock = miniBlocks;
    Verify.verify(page.takeVarLong() == page.count, "Its values differ from its header");
    this.last = takeSigned();
    this.decoded = new long[miniBlockValues];
    decoded[miniBlockValues - 1] = last;
  }

  /**
   * Adds the values of the rows from {@code from} up to {@code to}, which follow all earlier ones.
   */
  void read(int from, int to, LongColumn into) {
    Objects.checkFromToIndex(from, to, page.count);
    into.reserve(to - from);
    for (int row = from; row < to; ) {
      while (lastRow < row) {
        decodeMiniBlock(lastRow + miniBlockValues >= row);
      }
      int first = lastRow + 1 - miniBlockValues;
      int end = Math.min(to, lastRow + 1);
      into.add(decoded, row - first, end - first);
      row = end;
    }
  }

  private void decodeMiniBlock(boolean wanted) {
    if (miniBlock == miniBlocks) {
      smallestDelta = takeSigned();
      widthsAt = page.take(miniBlocks);
      miniBlock = 0;
    }
    int width = page.bytes[widthsAt + miniBlock++];
    int start = page.take(miniBlockValues * width / Byte.SIZE);
    lastRow += miniBlockValues;
    if (width == 0 && !wanted) {
      last += smallestDelta * miniBlockValues;
      return;
    }
    long value = last;
    for (int i = 0; i < decoded.length; i++) {
      value += smallestDelta + page.unpack(start, i, width);
      decoded[i] = value;
    }
    last = value;
  }

  private long takeSigned() {
    long zigzag = page.takeVarLong();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }
}
