package io.logloom.cli.importing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.PriorityQueue;
import java.util.Queue;

/** Hands on what is written in pieces, pausing each time a marked length is reached. */
abstract class MarkedStream extends OutputStream {
  private final Queue<Long> marks;
  private long length;

  MarkedStream(Collection<Long> marks) {
    this.marks = new PriorityQueue<>(marks);
  }

  abstract void take(byte[] bytes, int from, int to) throws IOException;

  abstract void reach(long mark) throws IOException;

  /** How many bytes have been taken. */
  final long length() {
    return length;
  }

  @Override
  public final void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public final void write(byte[] bytes, int offset, int count) throws IOException {
    for (int from = offset; from < offset + count; ) {
      long untilMark = marks.isEmpty() ? Long.MAX_VALUE : marks.element() - length;
      int piece = (int) Math.min(offset + count - from, untilMark);
      take(bytes, from, from + piece);
      from += piece;
      length += piece;
      if (piece == untilMark) {
        reach(marks.remove());
      }
    }
  }
}
