package io.logloom.fileinput.importing;

import io.logloom.fileinput.ContentType;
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

  /** Copying a file brings more than this in such a time, even over a poor network. */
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

  /** Ends it after what has been read so far. For any thread. */
  public void end() {
    exhausted = true;
    // Wakes a reader. If there is no room, none is waiting.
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
   * Copies to the end, or until the text only trickles, as that of a running program does. What is
   * no plain log is always copied to its end.
   *
   * @param live whether to take any text for a trickle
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

  /** Copies what comes in the given time, and says how many bytes that were. */
  long copyFor(Duration time, OutputStream out) throws IOException {
    long copied = 0;
    long deadline = System.nanoTime() + time.toNanos();
    while (!hasEnded() && deadline - System.nanoTime() > 0) {
      byte[] chunk = next(Duration.ofNanos(deadline - System.nanoTime()));
      out.write(chunk);
      copied += chunk.length;
    }
    return copied;
  }
}
