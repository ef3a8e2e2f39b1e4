package io.logloom.runnables.collector.http;

import com.google.common.primitives.Ints;
import io.logloom.http.ApiException;
import io.logloom.http.BoundedInputStream;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;

/** Bounds the memory of all the requests in progress. A request that does not fit is refused. */
final class RequestMemory {
  /** Of a body, before and after gzip. */
  static final int MAX_BODY_BYTES = 16 << 20;

  private static final int CHUNK_BYTES = 16 * 1024;

  /** The most room that a body gets because of its stated length, before it has arrived. */
  private static final int MAX_ANNOUNCED_BYTES = 1 << 20;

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
        int announced = request.header("Content-Length").map(Ints::tryParse).orElse(0);
        return readAll(sent, request.header("Content-Encoding").orElse("identity"), announced);
      } catch (IOException e) {
        throw new ApiException(ErrorCode.BAD_REQUEST, "Cannot read the body: " + e.getMessage(), e);
      }
    }

    private byte[] readAll(InputStream sent, String encoding, int announced) throws IOException {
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
      byte[] body = new byte[Ints.constrainToRange(announced, 0, MAX_ANNOUNCED_BYTES)];
      int size = 0;
      // A single byte shows whether a full array has to grow.
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (size == body.length) {
          body = Arrays.copyOf(body, Math.max(2 * size, CHUNK_BYTES));
        }
        body[size++] = (byte) next;
        size += Math.max(0, in.read(body, size, body.length - size));
        growTo(size);
      }
      in.close();
      return size == body.length ? body : Arrays.copyOf(body, size);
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
