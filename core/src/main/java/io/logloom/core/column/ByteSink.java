package io.logloom.core.column;

import java.io.OutputStream;
import java.util.Arrays;

/**
 * A growing byte array. Unlike the JDK's, it takes no lock and exposes its array without a copy.
 * The array has room for a long past the contents, so they can be read eight bytes at a time.
 */
public final class ByteSink extends OutputStream {
  private byte[] bytes = new byte[256];
  private int size;

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    System.arraycopy(source, offset, reserve(length), size, length);
    size += length;
  }

  public void writeIntLittleEndian(int value) {
    Bytes.setInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  /**
   * The array, with room for {@code length} more bytes. Follow a write to it with {@link #resize}.
   */
  public byte[] reserve(int length) {
    if (length > bytes.length - size - Long.BYTES) {
      bytes =
          Arrays.copyOf(bytes, Math.max(Math.addExact(size + Long.BYTES, length), size + size / 2));
    }
    return bytes;
  }

  /** The contents are its first {@link #size} bytes. Valid until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void resize(int newSize) {
    size = newSize;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }
}
