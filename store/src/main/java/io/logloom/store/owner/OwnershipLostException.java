package io.logloom.store.owner;

import io.logloom.coordination.Ownership;
import java.io.IOException;

/** A commit was fenced, or its outcome is unknown. The partition has to be claimed anew. */
public final class OwnershipLostException extends IOException {
  OwnershipLostException(int partition, Ownership.Outcome outcome) {
    super("A commit to partition " + partition + " ended as " + outcome);
  }
}
