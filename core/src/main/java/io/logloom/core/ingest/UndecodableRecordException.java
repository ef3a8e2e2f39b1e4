package io.logloom.core.ingest;

import org.jspecify.annotations.Nullable;

/** A record that this release cannot decode. None of its events have been added. */
public final class UndecodableRecordException extends Exception {
  UndecodableRecordException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
