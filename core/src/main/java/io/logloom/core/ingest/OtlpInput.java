package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.logloom.core.column.Bytes;
import io.logloom.parsers.ProtoInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** Parses the values and attributes of one record in place. */
final class OtlpInput extends ProtoInput {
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

  /** Three tags, and their lengths. */
  private static final int SHORT_ATTRIBUTE_BYTES = 6;

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  OtlpInput(ByteBuffer message) {
    super(message);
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
    return new OtlpInput(rest());
  }

  void readString(Text into) throws IOException {
    int length = readInt();
    into.set(bytes, stepOver(length), length);
  }

  /** Reads a {@code KeyValue}. */
  void readAttribute(Text key, Text value) throws IOException {
    int outer = enter();
    if (!readShortAttribute(key, value)) {
      readAnyAttribute(key, value);
    }
    leave(outer);
  }

  /** Reads a key and then a string, each with a length of one byte, as most attributes are. */
  private boolean readShortAttribute(Text key, Text value) throws IOException {
    int at = position();
    int size = remaining();
    int keyLength = size >= SHORT_ATTRIBUTE_BYTES && bytes[at] == KEY ? bytes[at + 1] : -1;
    int length = size - SHORT_ATTRIBUTE_BYTES - keyLength;
    if (keyLength < 0 || length < 0 || length > Byte.MAX_VALUE - 2) {
      return false;
    }
    int afterKey = at + 2 + keyLength;
    if (Bytes.getInt(bytes, afterKey)
        != (VALUE | (length + 2) << 8 | STRING << 16 | length << 24)) {
      return false;
    }
    stepOver(size);
    key.set(bytes, at + 2, keyLength);
    value.set(bytes, afterKey + Integer.BYTES, length);
    return true;
  }

  private void readAnyAttribute(Text key, Text value) throws IOException {
    key.clear();
    value.clear();
    for (int tag = readTag(); tag != 0; tag = readTag()) {
      switch (tag) {
        case KEY -> readString(key);
        case VALUE -> readValue(value);
        default -> skip(tag);
      }
    }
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
}
