package io.logloom.store.storage;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.IOSupplier;

/** Tells other threads whether a thread is making progress on its files, or waiting for storage. */
public final class StorageActivity {
  private interface Action {
    void run() throws IOException;
  }

  private final LongSupplier nanoTime;
  private final AtomicLong finished = new AtomicLong();
  private volatile OptionalLong calledAt = OptionalLong.empty();

  public StorageActivity(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /** The same storage, with the calls of the present thread watched. */
  public Storage watch(Storage storage) {
    return new Watched(storage, Thread.currentThread());
  }

  /** How many calls have returned or failed. */
  public long finished() {
    return finished.get();
  }

  /** How long the call that is under way has taken so far. */
  public Optional<Duration> waiting() {
    OptionalLong since = calledAt;
    return since.isEmpty()
        ? Optional.empty()
        : Optional.of(Duration.ofNanos(nanoTime.getAsLong() - since.getAsLong()));
  }

  private final class Watched implements Storage {
    private final Storage storage;
    private final Thread thread;

    Watched(Storage storage, Thread thread) {
      this.storage = storage;
      this.thread = thread;
    }

    @Override
    public OutputStream create(String path) throws IOException {
      OutputStream out = call(() -> storage.create(path));
      return new OutputStream() {
        @Override
        public void write(int value) throws IOException {
          run(() -> out.write(value));
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          run(() -> out.write(bytes, offset, length));
        }

        @Override
        public void close() throws IOException {
          run(out::close);
        }
      };
    }

    @Override
    public byte[] read(String path, long offset, int length) throws IOException {
      return call(() -> storage.read(path, offset, length));
    }

    @Override
    public byte[] readAll(String path) throws IOException {
      return call(() -> storage.readAll(path));
    }

    @Override
    public void reopenFiles() {
      storage.reopenFiles();
    }

    @Override
    public void move(String from, String to) throws IOException {
      run(() -> storage.move(from, to));
    }

    @Override
    public void delete(String path) throws IOException {
      run(() -> storage.delete(path));
    }

    @Override
    public List<Entry> list(String directory) throws IOException {
      return call(() -> storage.list(directory));
    }

    @Override
    public void createDirectory(String path) throws IOException {
      run(() -> storage.createDirectory(path));
    }

    @Override
    public URI uriOf(String path) {
      return storage.uriOf(path);
    }

    @Override
    public void close() throws IOException {
      storage.close();
    }

    private void run(Action action) throws IOException {
      call(
          () -> {
            action.run();
            return true;
          });
    }

    private <T> T call(IOSupplier<T> call) throws IOException {
      if (!thread.equals(Thread.currentThread())) {
        return call.get();
      }
      calledAt = OptionalLong.of(nanoTime.getAsLong());
      try {
        return call.get();
      } finally {
        finished.incrementAndGet();
        calledAt = OptionalLong.empty();
      }
    }
  }
}
