package io.logloom.store.testing;

import io.logloom.store.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;

/** Gives a fault its chance before and after each step that another storage takes. */
public final class InterruptedStorage implements Storage {
  /** May throw, or let the rest of the world move on before it returns. */
  public interface Fault {
    void strike() throws IOException;
  }

  private final Storage storage;
  private final Fault fault;

  public InterruptedStorage(Storage storage, Fault fault) {
    this.storage = storage;
    this.fault = fault;
  }

  /** A fault in the middle leaves half a file. */
  @Override
  public OutputStream create(String path) throws IOException {
    fault.strike();
    OutputStream file = storage.create(path);
    return new ByteArrayOutputStream() {
      @Override
      public void close() throws IOException {
        try (file) {
          file.write(buf, 0, count / 2);
          file.flush();
          fault.strike();
          file.write(buf, count / 2, count - count / 2);
        }
        fault.strike();
      }
    };
  }

  @Override
  public byte[] read(String path, long offset, int length) throws IOException {
    fault.strike();
    return storage.read(path, offset, length);
  }

  @Override
  public byte[] readAll(String path) throws IOException {
    fault.strike();
    return storage.readAll(path);
  }

  @Override
  public void move(String from, String to) throws IOException {
    fault.strike();
    storage.move(from, to);
    fault.strike();
  }

  @Override
  public void delete(String path) throws IOException {
    fault.strike();
    storage.delete(path);
  }

  @Override
  public List<Entry> list(String directory) throws IOException {
    List<Entry> entries = storage.list(directory);
    fault.strike();
    return entries;
  }

  @Override
  public void createDirectory(String path) throws IOException {
    storage.createDirectory(path);
  }

  @Override
  public URI uriOf(String path) {
    return storage.uriOf(path);
  }

  @Override
  public void close() {}
}
