package io.logloom.fileinput.markers;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A protocol buffer's fields, for commands, which have no library for them. A damaged one throws
 * {@link IllegalArgumentException} or {@link java.nio.BufferUnderflowException}.
 */
final class ProtoMessage {
  private static final int VARINT = 0;
  private static final int FIXED64 = 1;
  private static final int DELIMITED = 2;

  /** A full record has at most 20,000 events. A field takes far more memory than its bytes. */
  private static final int MAX_FIELDS = 50_000;

  private static final ByteBuffer EMPTY = ByteBuffer.allocate(0);
  private static final Field ABSENT = new Field(0, 0, EMPTY);

  private record Field(long number, long integer, ByteBuffer bytes) {}

  private final List<Field> fields = new ArrayList<>();

  ProtoMessage(byte[] bytes) {
    this(ByteBuffer.wrap(bytes));
  }

  private ProtoMessage(ByteBuffer bytes) {
    for (ByteBuffer in = bytes.duplicate().order(LITTLE_ENDIAN); in.hasRemaining(); ) {
      if (fields.size() == MAX_FIELDS) {
        throw new IllegalArgumentException("It has more fields than any record");
      }
      long tag = varint(in);
      fields.add(
          switch ((int) tag & 7) {
            case VARINT -> new Field(tag >>> 3, varint(in), EMPTY);
            case FIXED64 -> new Field(tag >>> 3, in.getLong(), EMPTY);
            case DELIMITED -> new Field(tag >>> 3, 0, slice(in, (int) varint(in)));
            default -> throw new IllegalArgumentException("Logloom writes no field of tag " + tag);
          });
    }
  }

  boolean has(int number) {
    return first(number).number == number;
  }

  long integer(int number) {
    return first(number).integer;
  }

  String text(int number) {
    return UTF_8.decode(first(number).bytes.duplicate()).toString();
  }

  ProtoMessage message(int number) {
    return new ProtoMessage(first(number).bytes);
  }

  /** Each is decoded only when its turn comes. */
  Iterable<ProtoMessage> messages(int number) {
    return () ->
        fields.stream()
            .filter(field -> field.number == number)
            .map(field -> new ProtoMessage(field.bytes))
            .iterator();
  }

  private Field first(int number) {
    return fields.stream().filter(field -> field.number == number).findFirst().orElse(ABSENT);
  }

  private static ByteBuffer slice(ByteBuffer in, int length) {
    int start = in.position();
    if (length < 0 || length > in.remaining()) {
      throw new IllegalArgumentException("A field is longer than its message");
    }
    return in.position(start + length).slice(start, length);
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
