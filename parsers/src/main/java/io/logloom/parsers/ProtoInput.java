package io.logloom.parsers;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Parses a protocol buffer in place. The library's reader was too slow: it spent more time on an
 * event's tags and lengths than storing the event's text takes. Commands also lack the library.
 */
public class ProtoInput {
  // A tag is a field's number, shifted left by three, and its wire type.
  public static final int VARINT = 0;
  public static final int FIXED64 = 1;
  public static final int DELIMITED = 2;
  public static final int FIXED32 = 5;
  private static final int START_GROUP = 3;
  private static final int END_GROUP = 4;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  protected final byte[] bytes;
  private int at;

  /** The end of the current message. */
  private int limit;

  public ProtoInput(ByteBuffer message) {
    this.bytes = message.array();
    this.at = message.arrayOffset() + message.position();
    this.limit = at + message.remaining();
  }

  /** The next field's tag, or 0 at the end of the current message. */
  public final int readTag() throws IOException {
    if (at == limit) {
      return 0;
    }
    int tag = readInt();
    if (tag >>> 3 == 0) {
      throw new IOException("A field has the number 0");
    }
    return tag;
  }

  public final int readInt() throws IOException {
    int first = at < limit ? bytes[at] : -1;
    if (first >= 0) {
      at++;
      return first;
    }
    int second = at + 1 < limit ? bytes[at + 1] : -1;
    if (second >= 0) {
      at += 2;
      return second << 7 | (first & 0x7f);
    }
    return (int) readLong();
  }

  public final long readFixed64() throws IOException {
    return (long) LONGS.get(bytes, stepOver(Long.BYTES));
  }

  public final int readFixed32() throws IOException {
    return (int) INTS.get(bytes, stepOver(Integer.BYTES));
  }

  public final int position() {
    return at;
  }

  /** How many bytes are left of the current message. */
  protected final int remaining() {
    return limit - at;
  }

  /** Goes back to an earlier position in the current message. */
  public final void moveTo(int position) {
    at = position;
  }

  /** Steps into a nested message. Once its tags have ended, give the result to {@link #leave}. */
  public final int enter() throws IOException {
    int outer = limit;
    int start = stepOver(readInt());
    limit = at;
    at = start;
    return outer;
  }

  public final void leave(int outer) {
    limit = outer;
  }

  public final void skip(int tag) throws IOException {
    int groups = 0;
    do {
      switch (tag & 7) {
        case VARINT -> readLong();
        case FIXED64 -> stepOver(Long.BYTES);
        case DELIMITED -> stepOver(readInt());
        case FIXED32 -> stepOver(Integer.BYTES);
        case START_GROUP -> groups++;
        case END_GROUP -> groups--;
        default -> throw new IOException("A field has an invalid wire type");
      }
    } while (groups > 0 && (tag = readTag()) != 0);
    if (groups != 0) {
      throw new IOException(groups < 0 ? "A group ends that never began" : "A group never ends");
    }
  }

  /** A view of what is left of the current message. */
  public final ByteBuffer rest() {
    return ByteBuffer.wrap(bytes, at, limit - at);
  }

  /** Steps over a nested message or a byte string, and returns a view of it. */
  public final ByteBuffer readDelimited() throws IOException {
    int start = stepOver(readInt());
    return ByteBuffer.wrap(bytes, start, at - start);
  }

  public final byte[] readBytes() throws IOException {
    int start = stepOver(readInt());
    return Arrays.copyOfRange(bytes, start, at);
  }

  /** Moves to the next field with this tag in the current message; false at the message's end. */
  public final boolean skipTo(int wanted) throws IOException {
    for (int tag = readTag(); tag != 0; tag = readTag()) {
      if (tag == wanted) {
        return true;
      }
      skip(tag);
    }
    return false;
  }

  public final long readLong() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[stepOver(1)];
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new IOException("A number has more than 64 bits");
  }

  /** Returns where these bytes start. */
  protected final int stepOver(int length) throws IOException {
    if (length < 0 || length > limit - at) {
      throw new IOException("It ends in the middle of a field");
    }
    at += length;
    return at - length;
  }
}
