package io.logloom.parsers.cdap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.parsers.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the part of Avro's binary encoding that CDAP's event uses. Avro's own decoder allocates
 * whatever a length asks for; this one checks each length against the remaining bytes.
 */
final class AvroInput {
  /** Over all the lists and maps of one event. A stack overflow's trace has 1,024 frames. */
  private static final int MAX_ITEMS = 100_000;

  /** Reads one item of a list or a map. */
  interface Item {
    void read() throws IOException;
  }

  private final ByteBuffer in;
  private int items;

  AvroInput(ByteBuffer in) {
    this.in = in;
  }

  long readLong() throws IOException {
    long zigzag = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      if (!in.hasRemaining()) {
        throw new IOException("It ends in the middle of an event");
      }
      byte next = in.get();
      zigzag |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    throw new IOException("A number has more than 64 bits");
  }

  boolean readBoolean() throws IOException {
    return readChoice(-1);
  }

  /** Reads which branch of a union with null follows. */
  boolean isPresent() throws IOException {
    return readChoice(1);
  }

  @Nullable String readOptionalString() throws IOException {
    return isPresent() ? readString() : null;
  }

  /** Reads a string that may be null, which counts as empty. */
  String readText() throws IOException {
    return isPresent() ? readString() : "";
  }

  /** Like {@link #readText}, as valid UTF-8 that is not copied unless it has to be. */
  Utf8 readUtf8() throws IOException {
    return isPresent() ? readPresentUtf8() : Utf8.EMPTY;
  }

  Utf8 readPresentUtf8() throws IOException {
    int length = stepOverString();
    return Utf8.of(in.array(), in.arrayOffset() + in.position() - length, length);
  }

  void skipOptionalString() throws IOException {
    if (isPresent()) {
      stepOverString();
    }
  }

  /** Reads a list that may be null. */
  void readList(Item item) throws IOException {
    if (!isPresent()) {
      return;
    }
    for (long count = readBlockSize(); count != 0; count = readBlockSize()) {
      if (count < 0 || count > MAX_ITEMS - items) {
        throw new IOException("Its lists have more than " + MAX_ITEMS + " items");
      }
      items += (int) count;
      for (int i = 0; i < count; i++) {
        item.read();
      }
    }
  }

  /** Reads a map of texts that may be null. */
  void readMap(Map<String, String> into) throws IOException {
    readList(() -> into.put(readString(), readText()));
  }

  void skipMap() throws IOException {
    readList(
        () -> {
          stepOverString();
          skipOptionalString();
        });
  }

  /** Runs the reader, and returns a view of the bytes that it consumed. */
  ByteBuffer bytesOf(Item item) throws IOException {
    int start = in.position();
    item.read();
    return ByteBuffer.wrap(in.array(), in.arrayOffset() + start, in.position() - start);
  }

  private long readBlockSize() throws IOException {
    long count = readLong();
    if (count < 0) {
      readLong(); // A negative count is followed by the block's length in bytes.
    }
    return count < 0 ? -count : count;
  }

  private boolean readChoice(int yes) throws IOException {
    long choice = readLong();
    if (choice != 0 && choice != yes) {
      throw new IOException("A value at byte " + in.position() + " does not fit the schema");
    }
    return choice != 0;
  }

  private String readString() throws IOException {
    int length = stepOverString();
    return new String(in.array(), in.arrayOffset() + in.position() - length, length, UTF_8);
  }

  private int stepOverString() throws IOException {
    long length = readLong();
    if (length < 0 || length > in.remaining()) {
      throw new IOException(
          "A text claims " + length + " bytes, and " + in.remaining() + " are left");
    }
    in.position(in.position() + (int) length);
    return (int) length;
  }
}
