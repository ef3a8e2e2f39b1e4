package io.logloom.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;

/** A streamed answer that holds back its headers, so that an early failure can still be told. */
final class ChunkedBody extends OutputStream {
  private final HttpExchange exchange;
  private final RequestSlot slot;
  private boolean clientGone;
  private long bytes;

  ChunkedBody(HttpExchange exchange, RequestSlot slot) {
    this.slot = slot;
    this.exchange = exchange;
  }

  boolean clientGone() {
    return clientGone;
  }

  /** How many have been sent. */
  long bytes() {
    return bytes;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] part, int offset, int length) throws IOException {
    send(out -> out.write(part, offset, length));
    bytes += length;
  }

  @Override
  public void flush() throws IOException {
    send(OutputStream::flush);
  }

  /** Does nothing: a handler that closes the stream while it fails must not end the answer. */
  @Override
  public void close() {}

  private interface Output {
    void to(OutputStream out) throws IOException;
  }

  private void send(Output output) throws IOException {
    try {
      slot.send(
          () -> {
            if (exchange.getResponseCode() < 0) {
              exchange.sendResponseHeaders(200, 0);
            }
            output.to(exchange.getResponseBody());
          });
    } catch (IOException e) {
      clientGone = true;
      throw e;
    }
  }
}
