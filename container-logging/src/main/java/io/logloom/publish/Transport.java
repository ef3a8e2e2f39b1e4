package io.logloom.publish;

import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The way to Kafka, direct or through collectors. Not thread-safe. Calls may block for a while. */
public interface Transport extends AutoCloseable {
  /** The partition of a source that has none yet. */
  int NO_PARTITION = -1;

  /** Opens transports; it is called again after each failure. */
  interface Factory {
    Transport open(PublisherSettings settings) throws IOException;
  }

  /** A record that will never be accepted, however often it is sent. */
  final class RefusedException extends IOException {
    public RefusedException(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }

  /** The sender lacks the right to write. The record is valid, and another token could send it. */
  final class DeniedException extends IOException {
    /** False where the token is good for other streams. */
    public final boolean ofAllStreams;

    DeniedException(String message, boolean ofAllStreams) {
      super(message);
      this.ofAllStreams = ofAllStreams;
    }
  }

  /**
   * The partition for a source: the one it had before if that exists, else its container's. The
   * container is empty for a source that stays on its stream's partition.
   */
  int route(StreamId stream, String container, int earlierPartition) throws IOException;

  /**
   * Sends a record after those sent before. The future completes once Kafka has the record, or
   * fails in limited time with an {@link IOException}. A failed record may still have arrived.
   */
  CompletableFuture<Void> send(StreamId stream, int partition, byte[] record);

  /** Sends the records that the transport is holding back for batching. */
  default void flush() throws InterruptedException {}

  /** Abandons whatever is not acknowledged yet. */
  @Override
  void close();

  /** Waits for what {@link #send} returned. */
  static void await(CompletableFuture<Void> sent) throws IOException, InterruptedException {
    try {
      sent.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException ? (IOException) e.getCause() : new IOException(e);
    }
  }
}
