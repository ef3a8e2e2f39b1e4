package io.logloom.fileinput.importing;

import io.logloom.fileinput.ContentType;
import io.logloom.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An input that may never end. A thread reads a little ahead, so that a pause can be noticed. */
public final class PipeInput {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final byte[] NOTHING = {};

  /** Input slower than TRICKLE_BYTES in this time is a running program's. A file copy is faster. */
  private static final Duration TRICKLE_TIME = Duration.ofSeconds(2);

  private static final int TRICKLE_BYTES = 64 * 1024;

  private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(16);
  private volatile boolean exhausted;
  private volatile @Nullable IOException failure;

  public PipeInput(InputStream in) {
    Thread reader = new Thread(() -> readAhead(in), "read-pipe");
    reader.setDaemon(true);
    reader.start();
  }

  private void readAhead(InputStream in) {
    try {
      byte[] buffer = new byte[CHUNK_BYTES];
      for (int count; !exhausted && (count = in.read(buffer)) >= 0; ) {
        chunks.put(Arrays.copyOf(buffer, count));
      }
    } catch (IOException e) {
      failure = e;
    } catch (InterruptedException e) {
      failure = new InterruptedIOException();
    }
    end();
  }

  /** Ends the input after what has been read so far. Any thread may call it. */
  public void end() {
    exhausted = true;
    // Wakes a waiting reader. If the queue is full, none is waiting.
    chunks.offer(NOTHING);
  }

  public boolean hasEnded() throws IOException {
    boolean ended = exhausted && chunks.isEmpty();
    if (ended && failure != null) {
      throw failure;
    }
    return ended;
  }

  /** The next bytes, or none if none come in time. */
  private byte[] next(Duration timeout) throws IOException {
    try {
      byte[] chunk = chunks.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
      return chunk == null ? NOTHING : chunk;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the import was interrupted");
    }
  }

  /**
   * Copies to the end, or until the input is as slow as a running program's output. Any format but
   * a plain log is always copied to its end.
   *
   * @param live whether to treat a plain log as slow from the start
   */
  public void copyUntilItTrickles(OutputStream out, boolean live) throws IOException {
    // The silence before the first byte may be someone typing a password.
    byte[] first = NOTHING;
    while (first.length == 0 && !hasEnded()) {
      first = next(TRICKLE_TIME);
    }
    out.write(first);
    boolean whole =
        ContentType.isCompressed(first)
            || !ContentType.isText(first)
            || Importer.mayBeDocument(first);
    boolean goOn = whole || !live;
    while (goOn && !hasEnded()) {
      goOn = copyFor(TRICKLE_TIME, out) >= TRICKLE_BYTES || whole;
    }
  }

  /** Copies what arrives within the time, and returns the number of bytes. */
  long copyFor(Duration time, OutputStream out) throws IOException {
    long copied = 0;
    Deadline deadline = Deadline.after(time);
    while (!hasEnded() && !deadline.hasPassed()) {
      byte[] chunk = next(Duration.ofNanos(deadline.remainingNanos()));
      out.write(chunk);
      copied += chunk.length;
    }
    return copied;
  }
}
