package io.logloom.runnables.collector.syslog;

import io.logloom.core.column.Bytes;
import io.logloom.record.RecordEncoder;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/**
 * Cuts one connection's bytes into messages. Each is framed in either of RFC 6587's ways: it has
 * its length in front ({@code 11 <13>message}), or it ends at a line feed or a zero byte. The same
 * bytes give the same messages however they arrive.
 */
final class SyslogFramer {
  /** The rest of a longer message is counted and left out. */
  static final int MAX_MESSAGE_BYTES = RecordEncoder.MAX_TEXT_BYTES;

  /** What any connection may hold of an unfinished message, without drawing on the allowance. */
  static final int OWN_BYTES = 4096;

  private static final int MAX_LENGTH_DIGITS = 9;
  private static final byte[] NOTHING = {};

  /** Takes each message; the bytes are valid only during the call. */
  interface Listener {
    void message(byte[] bytes, int from, int to, long omitted);
  }

  private enum State {
    LENGTH,
    AFTER_LENGTH,
    COUNTED,
    LINE
  }

  private final Listener listener;
  private final Semaphore allowance;
  private State state = State.LENGTH;
  private int remaining;
  private byte[] held = NOTHING;
  private int heldBytes;
  private long omitted;

  /** {@code allowance} is the bytes that all connections together may hold beyond their own. */
  SyslogFramer(Semaphore allowance, Listener listener) {
    this.allowance = allowance;
    this.listener = listener;
  }

  void write(byte[] bytes, int from, int to) {
    for (int at = from; at < to; ) {
      at =
          switch (state) {
            case LENGTH, AFTER_LENGTH -> readLength(bytes, at);
            case COUNTED -> readCounted(bytes, at, to);
            case LINE -> readLine(bytes, at, to);
          };
    }
  }

  /** Delivers the message that the connection's end has left unfinished. */
  void end() {
    finish(NOTHING, 0, 0);
  }

  /** Digits are held, since they prove to be a length only when a priority follows. */
  private int readLength(byte[] bytes, int at) {
    byte next = bytes[at];
    if (state == State.LENGTH && next >= '0' && next <= '9' && heldBytes < MAX_LENGTH_DIGITS) {
      remaining = 10 * remaining + next - '0';
    } else if (state == State.LENGTH && next == ' ' && remaining > 0) {
      state = State.AFTER_LENGTH;
    } else if (state == State.AFTER_LENGTH && next == '<') {
      state = State.COUNTED;
      heldBytes = 0;
      return at;
    } else {
      state = State.LINE;
      return at;
    }
    hold(bytes, at, at + 1);
    return at + 1;
  }

  private int readCounted(byte[] bytes, int from, int to) {
    int end = from + Math.min(remaining, to - from);
    remaining -= end - from;
    if (remaining == 0) {
      finish(bytes, from, end);
    } else {
      hold(bytes, from, end);
    }
    return end;
  }

  private int readLine(byte[] bytes, int from, int to) {
    int end = lineEnd(bytes, from, to);
    if (end == to) {
      hold(bytes, from, to);
      return to;
    }
    finish(bytes, from, end);
    return end + 1;
  }

  private static int lineEnd(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = Bytes.getLong(bytes, at);
      if (hasZeroByte(word) || hasZeroByte(word ^ (Bytes.EACH * '\n'))) {
        break;
      }
    }
    while (at < to && bytes[at] != '\n' && bytes[at] != 0) {
      at++;
    }
    return at;
  }

  private static boolean hasZeroByte(long word) {
    return ((word - Bytes.EACH) & ~word & Bytes.HIGH_BITS) != 0;
  }

  private void finish(byte[] bytes, int from, int to) {
    if (heldBytes == 0 && to - from <= MAX_MESSAGE_BYTES) {
      listener.message(bytes, from, to, 0);
    } else {
      hold(bytes, from, to);
      listener.message(held, 0, heldBytes, omitted);
    }
    if (held.length > OWN_BYTES) {
      allowance.release(held.length - OWN_BYTES);
      held = NOTHING;
    }
    heldBytes = 0;
    omitted = 0;
    remaining = 0;
    state = State.LENGTH;
  }

  private void hold(byte[] bytes, int from, int to) {
    int needed = heldBytes + to - from;
    if (held.length == 0) {
      held = new byte[OWN_BYTES];
    }
    if (needed > held.length && omitted == 0) {
      int capacity = Math.min(MAX_MESSAGE_BYTES, 2 * needed);
      if (allowance.tryAcquire(capacity - held.length)) {
        held = Arrays.copyOf(held, capacity);
      }
    }
    int kept = Math.min(needed, held.length) - heldBytes;
    System.arraycopy(bytes, from, held, heldBytes, kept);
    heldBytes += kept;
    omitted += to - from - kept;
  }
}
