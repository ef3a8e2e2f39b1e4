package io.logloom.store.parquet;

import io.logloom.store.storage.DamagedFileException;
import io.logloom.store.storage.Storage;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;

/**
 * Where to find a file that may be moving.
 *
 * @param path what people know it by
 * @param places every path that it has in its life, the likeliest first
 */
public record FileLocation(Storage storage, String path, List<String> places, long size) {
  /** A file that stays where it is. */
  public FileLocation(Storage storage, String path, long size) {
    this(storage, path, List.of(path), size);
  }

  byte[] read(long offset, int length) throws IOException {
    IOException failure = null;
    if (offset >= 0 && length >= 0 && offset + length <= size) {
      for (String place : places) {
        try {
          return storage.read(place, offset, length);
        } catch (FileNotFoundException e) {
          failure = e;
        } catch (EOFException e) {
          throw new DamagedFileException(path, e);
        }
      }
    }
    throw new DamagedFileException(
        path,
        failure != null
            ? failure
            : new EOFException("It has no bytes %d to %d".formatted(offset, offset + length)));
  }
}
