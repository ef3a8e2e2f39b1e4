package io.logloom.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A growing list of texts, back to back in one array of UTF-8. */
public final class TextColumn {
  private final ByteSink bytes = new ByteSink();
  private final IntColumn ends = new IntColumn();

  public void add(byte[] utf8, int offset, int length) {
    bytes.write(utf8, offset, length);
    ends.add(bytes.size());
  }

  public void add(TextColumn other, int index) {
    add(other.array(), other.start(index), other.length(index));
  }

  public void add(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    add(utf8, 0, utf8.length);
  }

  public void addEmpty(int count) {
    ends.repeat(bytes.size(), count);
  }

  /** Makes room at once for texts that are known to come. */
  public void reserve(int texts, int textBytes) {
    ends.reserve(texts);
    bytes.reserve(textBytes);
  }

  public String get(int index) {
    return new String(array(), start(index), length(index), UTF_8);
  }

  /** The index of the first text that equals this one, or -1. It looks at each in turn. */
  public int indexOf(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    for (int index = 0; index < size(); index++) {
      if (length(index) == utf8.length
          && Bytes.equal(array(), start(index), utf8, 0, utf8.length)) {
        return index;
      }
    }
    return -1;
  }

  /** Holds every text at its {@link #start}. Valid until the next text is added. */
  public byte[] array() {
    return bytes.array();
  }

  public int start(int index) {
    return ends.startOf(index);
  }

  public int length(int index) {
    return ends.get(index) - start(index);
  }

  public int size() {
    return ends.size();
  }

  public void truncate(int newSize) {
    bytes.resize(start(newSize));
    ends.truncate(newSize);
  }

  public int textBytes() {
    return bytes.size();
  }

  public long allocatedBytes() {
    return bytes.array().length + ends.allocatedBytes();
  }
}
