package io.logloom.fileinput.follow;

import java.io.IOException;
import java.util.zip.CRC32;

/** The checksum of a few bytes of a file, by which the file is recognised after a rename. */
record ContentSample(long offset, int length, long checksum) {
  static final int MAX_BYTES = 1024;

  /** Samples the end of {@code count} bytes that were read from {@code offset}. */
  static ContentSample ofEnd(byte[] bytes, int count, long offset) {
    int length = Math.min(count, MAX_BYTES);
    CRC32 checksum = new CRC32();
    checksum.update(bytes, count - length, length);
    return new ContentSample(offset + count - length, length, checksum.getValue());
  }

  long end() {
    return offset + length;
  }

  boolean isIn(OpenFile file) throws IOException {
    byte[] bytes = file.bytesAt(offset, length);
    return equals(ofEnd(bytes, bytes.length, offset));
  }
}
