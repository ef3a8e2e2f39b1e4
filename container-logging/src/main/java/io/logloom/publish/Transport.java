package io.logloom.publish;

import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The way to the journal. One thread uses it, and its calls may block for a limited time. */
public interface Transport extends AutoCloseable {
  /** Stands for the partition of a source that has not been given one yet. */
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

  /** The sender may not write. The record is sound, and another token could send it. */
  final class DeniedException extends IOException {
    /** False where the token is good for other streams. */
    public final boolean ofAllStreams;

    DeniedException(String message, boolean ofAllStreams) {
      super(message);
      this.ofAllStreams = ofAllStreams;
    }
  }

  /**
   * The partition for a source: the one it had before if that exists, else its stream's, or {@link
   * #NO_PARTITION} if only sending will tell.
   */
  int route(StreamId stream, int earlierPartition);

  /**
   * Sends a record after those sent before. The future completes once the journal has it, or fails
   * in limited time with an {@link IOException}; the record may then have arrived all the same.
   */
  CompletableFuture<Void> send(StreamId stream, int partition, byte[] record);

  /** Says that no more records come for now, to a transport that holds them back for others. */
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
