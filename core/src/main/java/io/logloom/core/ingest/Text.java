package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;

/**
 * A reusable view of a text inside a record. Invalid bytes are replaced when it is copied out,
 * since one such byte makes other engines reject a whole file.
 */
final class Text {
  private static final byte[] NOTHING = {};

  private byte[] bytes = NOTHING;
  private int offset;
  private int length;

  void clear() {
    set(NOTHING, 0, 0);
  }

  void set(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    set(utf8, 0, utf8.length);
  }

  void set(Text other) {
    set(other.bytes, other.offset, other.length);
  }

  void set(byte[] source, int start, int count) {
    bytes = source;
    offset = start;
    length = count;
  }

  boolean isEmpty() {
    return length == 0;
  }

  boolean is(byte[] utf8) {
    return length == utf8.length && Bytes.equal(bytes, offset, utf8, 0, length);
  }

  int idIn(TextDictionary dictionary) {
    int id = dictionary.find(bytes, offset, length);
    return id >= 0 ? id : dictionary.idOf(toString());
  }

  void addTo(TextColumn column) {
    if (Bytes.isAscii(bytes, offset, length) || Utf8.isWellFormed(bytes, offset, length)) {
      column.add(bytes, offset, length);
    } else {
      column.add(toString());
    }
  }

  @Override
  public String toString() {
    return new String(bytes, offset, length, UTF_8);
  }
}
