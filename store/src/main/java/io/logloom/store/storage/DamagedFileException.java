package io.logloom.store.storage;

import java.io.FileNotFoundException;
import java.util.Objects;

/** A stored file is missing, or is not what was written. Trying again will not help. */
public final class DamagedFileException extends UnreadableFileException {
  public DamagedFileException(String path, Exception cause) {
    super(
        cause instanceof FileNotFoundException
            ? path + " is missing"
            : path
                + " is damaged: "
                + Objects.toString(cause.getMessage(), cause.getClass().getSimpleName()),
        cause);
  }
}
