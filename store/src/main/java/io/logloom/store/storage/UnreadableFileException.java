package io.logloom.store.storage;

import java.io.IOException;

/**
 * One file cannot be read, though the storage works. It may come back, as when its DataNodes are
 * down. A read can continue without it, but it must not be treated as lost.
 */
public class UnreadableFileException extends IOException {
  public UnreadableFileException(String message, Exception cause) {
    super(message, cause);
  }
}
