package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import io.logloom.core.column.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Parses the protocol buffer of one record in place. The library's reader was too slow: it spent
 * more time on an event's tags and lengths than storing the event's text takes.
 */
final class OtlpInput {
  // A tag is a field's number, shifted left by three, and its wire type.
  static final int VARINT = WireFormat.WIRETYPE_VARINT;
  static final int FIXED64 = WireFormat.WIRETYPE_FIXED64;
  static final int FIXED32 = WireFormat.WIRETYPE_FIXED32;
  static final int DELIMITED = WireFormat.WIRETYPE_LENGTH_DELIMITED;

  private static final int KEY = 1 << 3 | DELIMITED;
  private static final int VALUE = 2 << 3 | DELIMITED;
  private static final int ELEMENT = 1 << 3 | DELIMITED;
  private static final int STRING = 1 << 3 | DELIMITED;
  private static final int BOOL = 2 << 3 | VARINT;
  private static final int INT = 3 << 3 | VARINT;
  private static final int DOUBLE = 4 << 3 | FIXED64;
  private static final int ARRAY = 5 << 3 | DELIMITED;
  private static final int MAP = 6 << 3 | DELIMITED;
  private static final int BYTES = 7 << 3 | DELIMITED;
  private static final int MAX_NESTING = 64;
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final byte[] bytes;
  private int at;

  /** The end of the current message. */
  private int limit;

  OtlpInput(ByteBuffer message) {
    this.bytes = message.array();
    this.at = message.arrayOffset() + message.position();
    this.limit = at + message.remaining();
  }

  /** The next field's tag, or 0 at the end of the current message. */
  int readTag() throws IOException {
    if (at == limit) {
      return 0;
    }
    int tag = readInt();
    if (WireFormat.getTagFieldNumber(tag) == 0) {
      throw new InvalidProtocolBufferException("A field has the number 0");
    }
    return tag;
  }

  int readInt() throws IOException {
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

  long readFixed64() throws IOException {
    return Bytes.getLong(bytes, stepOver(Long.BYTES));
  }

  int readFixed32() throws IOException {
    return Bytes.getInt(bytes, stepOver(Integer.BYTES));
  }

  /** Reads a count, and makes a field of it unless it is 0. */
  void readCount(String field, BiConsumer<String, String> fields) throws IOException {
    int count = readInt();
    if (count != 0) {
      fields.accept(field, Integer.toUnsignedString(count));
    }
  }

  /** A reader of the same, which leaves this one where it is. */
  OtlpInput fork() {
    return new OtlpInput(ByteBuffer.wrap(bytes, at, limit - at));
  }

  int position() {
    return at;
  }

  /** Goes back to an earlier position in the current message. */
  void moveTo(int position) {
    at = position;
  }

  /** Steps into a nested message. Once its tags have ended, give the result to {@link #leave}. */
  int enter() throws IOException {
    int outer = limit;
    int start = stepOver(readInt());
    limit = at;
    at = start;
    return outer;
  }

  void leave(int outer) {
    limit = outer;
  }

  void skip(int tag) throws IOException {
    if (WireFormat.getTagWireType(tag) == DELIMITED) {
      stepOver(readInt());
      return;
    }
    CodedInputStream rest = CodedInputStream.newInstance(bytes, at, limit - at);
    if (!rest.skipField(tag)) {
      throw new InvalidProtocolBufferException("A group ends that never began");
    }
    at += rest.getTotalBytesRead();
  }

  /** Steps over a nested message or a byte string, and returns a view of it. */
  ByteBuffer readDelimited() throws IOException {
    int start = stepOver(readInt());
    return ByteBuffer.wrap(bytes, start, at - start);
  }

  byte[] readBytes() throws IOException {
    int start = stepOver(readInt());
    return Arrays.copyOfRange(bytes, start, at);
  }

  void readString(Text into) throws IOException {
    int start = stepOver(readInt());
    into.set(bytes, start, at - start);
  }

  /** Reads a {@code KeyValue}. */
  void readAttribute(Text key, Text value) throws IOException {
    key.clear();
    value.clear();
    int outer = enter();
    for (int tag = readTag(); tag != 0; tag = readTag()) {
      switch (tag) {
        case KEY -> readString(key);
        case VALUE -> readValue(value);
        default -> skip(tag);
      }
    }
    leave(outer);
  }

  /** Reads an {@code AnyValue} as text; lists and maps become JSON. */
  void readValue(Text into) throws IOException {
    into.clear();
    int outer = enter();
    for (int tag = readTag(); tag != 0; tag = readTag()) {
      if (tag == STRING) {
        readString(into);
      } else if (tag == INT) {
        into.set(Long.toString(readLong()));
      } else {
        readAsText(tag, into);
      }
    }
    leave(outer);
  }

  private void readAsText(int tag, Text into) throws IOException {
    JsonNode value = readVariant(tag, 0);
    if (!value.isNull()) {
      into.set(value.isContainerNode() ? value.toString() : value.asText());
    }
  }

  private JsonNode readJson(int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw new IllegalArgumentException("A value is nested more than " + MAX_NESTING + " deep");
    }
    JsonNode value = JSON.nullNode();
    int outer = enter();
    for (int tag = readTag(); tag != 0; tag = readTag()) {
      JsonNode variant = readVariant(tag, depth);
      value = variant.isNull() ? value : variant;
    }
    leave(outer);
    return value;
  }

  private JsonNode readVariant(int tag, int depth) throws IOException {
    return switch (tag) {
      case STRING -> JSON.textNode(new String(readBytes(), UTF_8));
      case BOOL -> JSON.booleanNode(readLong() != 0);
      case INT -> JSON.numberNode(readLong());
      case DOUBLE -> JSON.numberNode(Double.longBitsToDouble(readFixed64()));
      case BYTES -> JSON.binaryNode(readBytes());
      case ARRAY -> readArray(depth + 1);
      case MAP -> readMap(depth + 1);
      default -> {
        skip(tag);
        yield JSON.nullNode();
      }
    };
  }

  private JsonNode readArray(int depth) throws IOException {
    ArrayNode array = JSON.arrayNode();
    int outer = enter();
    while (skipTo(ELEMENT)) {
      array.add(readJson(depth));
    }
    leave(outer);
    return array;
  }

  private JsonNode readMap(int depth) throws IOException {
    ObjectNode map = JSON.objectNode();
    int outer = enter();
    while (skipTo(ELEMENT)) {
      String key = "";
      JsonNode value = JSON.nullNode();
      int entries = enter();
      for (int tag = readTag(); tag != 0; tag = readTag()) {
        switch (tag) {
          case KEY -> key = new String(readBytes(), UTF_8);
          case VALUE -> value = readJson(depth);
          default -> skip(tag);
        }
      }
      leave(entries);
      map.set(key, value);
    }
    leave(outer);
    return map;
  }

  /** Moves to the next field with this tag in the current message; false at the message's end. */
  boolean skipTo(int wanted) throws IOException {
    for (int tag = readTag(); tag != 0; tag = readTag()) {
      if (tag == wanted) {
        return true;
      }
      skip(tag);
    }
    return false;
  }

  private long readLong() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[stepOver(1)];
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new InvalidProtocolBufferException("A number has more than 64 bits");
  }

  /** Returns where these bytes start. */
  private int stepOver(int length) throws IOException {
    if (length < 0 || length > limit - at) {
      throw new InvalidProtocolBufferException("It ends in the middle of a field");
    }
    at += length;
    return at - length;
  }
}
