package io.logloom.http;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Fails the request when more than a limit is read, where other streams would just end. */
public final class BoundedInputStream extends FilterInputStream {
  private final long maxBytes;
  private long count;

  public BoundedInputStream(InputStream in, long maxBytes) {
    super(in);
    this.maxBytes = maxBytes;
  }

  @Override
  public int read() throws IOException {
    int value = in.read();
    add(value < 0 ? 0 : 1);
    return value;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = in.read(buffer, offset, length);
    add(Math.max(read, 0));
    return read;
  }

  private void add(int bytes) {
    count += bytes;
    if (count > maxBytes) {
      throw new ApiException(
          ErrorCode.TOO_LARGE,
          "The request is larger than the %d bytes allowed".formatted(maxBytes));
    }
  }
}
