package io.logloom.http;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;

/** Ends a long answer once its caller no longer has the rights with which it began. */
final class WatchedStream extends FilterOutputStream {
  private static final Duration INTERVAL = Duration.ofSeconds(5);

  /** Throws {@link ApiException} if the rights are gone. */
  interface Check {
    void run() throws IOException;
  }

  private final Check check;
  private long checkedAt = System.nanoTime();

  WatchedStream(OutputStream out, Check check) {
    super(out);
    this.check = check;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    checkIfDue();
    out.write(bytes, offset, length);
  }

  @Override
  public void flush() throws IOException {
    checkIfDue();
    out.flush();
  }

  private void checkIfDue() throws IOException {
    if (System.nanoTime() - checkedAt >= INTERVAL.toNanos()) {
      check.run();
      checkedAt = System.nanoTime();
    }
  }
}
