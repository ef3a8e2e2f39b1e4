package io.logloom.fileinput.importing;

import io.logloom.client.LogloomException;
import java.io.IOException;

/** Hadoop's and Avro's readers report a damaged file with unchecked exceptions of many kinds. */
final class ReaderFailures {
  private ReaderFailures() {}

  /** Converts a reader's failure to an {@link IOException}. A failure to send is rethrown. */
  static IOException of(String format, RuntimeException failure) {
    if (failure instanceof LogloomException) {
      throw failure;
    }
    return new IOException("it is " + format + ", but damaged: " + failure.getMessage(), failure);
  }
}
