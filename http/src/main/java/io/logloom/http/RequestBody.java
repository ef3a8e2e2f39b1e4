package io.logloom.http;

import io.logloom.time.Deadline;
import io.undertow.server.HttpServerExchange;
import java.io.FilterInputStream;
import java.io.IOException;
import java.time.Duration;

/** Undertow limits the time of each read. This also limits that of all reads together. */
final class RequestBody extends FilterInputStream {
  static final Duration TIMEOUT = Duration.ofMinutes(10);

  private final Deadline deadline = Deadline.after(TIMEOUT);

  RequestBody(HttpServerExchange exchange) {
    super(exchange.getInputStream());
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (deadline.hasPassed()) {
      throw new IOException("The request took over " + TIMEOUT.toMinutes() + " minutes to arrive");
    }
    return in.read(buffer, offset, length);
  }

  /** Undertow says -1 at the end. */
  @Override
  public int available() throws IOException {
    return Math.max(0, in.available());
  }

  /** Does nothing: Undertow would read all the rest, before a refusal could be sent. */
  @Override
  public void close() {}
}
