package io.logloom.core.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.logloom.core.column.Bytes;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import java.util.Arrays;

/** A text inside a record, uncopied. One instance serves for many texts in turn. */
final class Text {
  private static final byte[] NOTHING = {};

  byte[] bytes = NOTHING;
  int offset;
  int length;

  void clear() {
    length = 0;
  }

  void set(String text) {
    bytes = text.getBytes(UTF_8);
    offset = 0;
    length = bytes.length;
  }

  void set(Text other) {
    bytes = other.bytes;
    offset = other.offset;
    length = other.length;
  }

  /** Invalid bytes are replaced: one of them in a file makes other engines refuse all of it. */
  void setUnchecked(byte[] source, int start, int count) {
    bytes = source;
    offset = start;
    length = count;
    if (!Bytes.isAscii(source, start, count) && !Utf8.isWellFormed(source, start, count)) {
      set(toString());
    }
  }

  boolean is(byte[] utf8) {
    return length == utf8.length && Arrays.equals(bytes, offset, offset + length, utf8, 0, length);
  }

  int idIn(TextDictionary dictionary) {
    return dictionary.idOf(bytes, offset, length);
  }

  void addTo(TextColumn column) {
    column.add(bytes, offset, length);
  }

  @Override
  public String toString() {
    return new String(bytes, offset, length, UTF_8);
  }
}
