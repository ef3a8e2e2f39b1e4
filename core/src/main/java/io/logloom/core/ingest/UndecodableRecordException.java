package io.logloom.core.ingest;

import org.jspecify.annotations.Nullable;

/** A record that holds no events that this release can read. Nothing of it has been taken. */
public final class UndecodableRecordException extends Exception {
  UndecodableRecordException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
