package io.logloom.runnables.collector.http;

import io.logloom.http.ApiException;
import io.logloom.http.BoundedInputStream;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;

/** Bounds the memory of all the requests in progress. A request that does not fit is refused. */
final class RequestMemory {
  /** Of a body, before and after gzip. */
  static final int MAX_BODY_BYTES = 16 << 20;

  private static final int CHUNK_BYTES = 16 * 1024;

  private final int capacity;
  private final Semaphore free;
  private volatile boolean closed;

  RequestMemory(int capacity) {
    this.capacity = capacity;
    this.free = new Semaphore(capacity);
  }

  Reservation enter() {
    return new Reservation();
  }

  /** Refuses further requests, and waits at most so long for those in progress. */
  void close(Duration patience) throws InterruptedException {
    closed = true;
    free.tryAcquire(capacity, patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** The memory that one request holds. */
  final class Reservation implements AutoCloseable {
    private int held;

    /** The body, decompressed. Memory is reserved as it arrives, so a slow sender holds little. */
    byte[] read(Request request) {
      InputStream sent = request.body(MAX_BODY_BYTES);
      try {
        return readAll(sent, request.header("Content-Encoding").orElse("identity"));
      } catch (IOException e) {
        throw new ApiException(ErrorCode.BAD_REQUEST, "Cannot read the body: " + e.getMessage(), e);
      }
    }

    private byte[] readAll(InputStream sent, String encoding) throws IOException {
      if (closed) {
        throw ApiException.unavailable("This collector is stopping; use another");
      }
      InputStream in =
          switch (encoding.strip().toLowerCase(Locale.ROOT)) {
            case "identity", "" -> sent;
            case "gzip", "x-gzip" ->
                new BoundedInputStream(new GZIPInputStream(sent, CHUNK_BYTES), MAX_BODY_BYTES);
            default -> throw new IOException("its encoding must be gzip or none, got " + encoding);
          };
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      byte[] chunk = new byte[CHUNK_BYTES];
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        growTo(body.size() + count);
        body.write(chunk, 0, count);
      }
      in.close();
      return body.toByteArray();
    }

    void growTo(int bytes) {
      if (bytes <= held) {
        return;
      }
      // A refused request frees its memory under the lock, so that the others can still fit.
      synchronized (free) {
        if (!free.tryAcquire(bytes - held)) {
          close();
          throw new ApiException(
              ErrorCode.BUSY, "This collector is full of events that wait for Kafka; try again");
        }
      }
      held = bytes;
    }

    @Override
    public void close() {
      free.release(held);
      held = 0;
    }
  }
}
