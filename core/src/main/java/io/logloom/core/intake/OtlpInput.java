package io.logloom.core.intake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Walks the protocol buffer of one record, and reads OTLP's common types in place. */
final class OtlpInput {
  // A tag is a field's number, shifted left by three, and its wire type.
  static final int VARINT = WireFormat.WIRETYPE_VARINT;
  static final int FIXED64 = WireFormat.WIRETYPE_FIXED64;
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

  final CodedInputStream in;
  private final byte[] bytes;
  private final int base;

  OtlpInput(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.base = offset;
    this.in = CodedInputStream.newInstance(bytes, offset, length);
  }

  /** Steps into a nested message, whose tags end with 0. Give the result to {@link #leave}. */
  int enter() throws IOException {
    return in.pushLimit(in.readRawVarint32());
  }

  void leave(int outer) {
    in.popLimit(outer);
  }

  void skip(int tag) throws IOException {
    if (!in.skipField(tag)) {
      throw new InvalidProtocolBufferException("A group ends that never began");
    }
  }

  /** Steps over a nested message or a byte string, and returns a view of it. */
  ByteBuffer readDelimited() throws IOException {
    int length = in.readRawVarint32();
    return ByteBuffer.wrap(bytes, stepOver(length), length);
  }

  byte[] readBytes() throws IOException {
    return in.readByteArray();
  }

  void readString(Text into) throws IOException {
    int length = in.readRawVarint32();
    into.setUnchecked(bytes, stepOver(length), length);
  }

  /** Reads a {@code KeyValue}. */
  void readAttribute(Text key, Text value) throws IOException {
    key.clear();
    value.clear();
    int outer = enter();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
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
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (tag == STRING) {
        readString(into);
      } else if (tag == INT) {
        into.set(Long.toString(in.readInt64()));
      } else {
        JsonNode value = readVariant(tag, 0);
        if (!value.isNull()) {
          into.set(value.isContainerNode() ? value.toString() : value.asText());
        }
      }
    }
    leave(outer);
  }

  private JsonNode readJson(int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw new InvalidProtocolBufferException(
          "A value is nested more than " + MAX_NESTING + " deep");
    }
    JsonNode value = JSON.nullNode();
    int outer = enter();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      JsonNode variant = readVariant(tag, depth);
      value = variant.isNull() ? value : variant;
    }
    leave(outer);
    return value;
  }

  private JsonNode readVariant(int tag, int depth) throws IOException {
    return switch (tag) {
      case STRING -> JSON.textNode(in.readString());
      case BOOL -> JSON.booleanNode(in.readBool());
      case INT -> JSON.numberNode(in.readInt64());
      case DOUBLE -> JSON.numberNode(in.readDouble());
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
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        switch (tag) {
          case KEY -> key = in.readString();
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
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (tag == wanted) {
        return true;
      }
      skip(tag);
    }
    return false;
  }

  private int stepOver(int length) throws IOException {
    int start = base + in.getTotalBytesRead();
    in.skipRawBytes(length);
    return start;
  }

  /** Walks what {@link #readDelimited} returned. */
  static OtlpInput of(ByteBuffer message) {
    return new OtlpInput(
        message.array(), message.arrayOffset() + message.position(), message.remaining());
  }
}
