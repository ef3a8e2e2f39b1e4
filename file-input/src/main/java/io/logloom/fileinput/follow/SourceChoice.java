package io.logloom.fileinput.follow;

import io.logloom.publish.Transport;
import java.security.SecureRandom;

/**
 * A generation's source, which is decided when its first event comes.
 *
 * @param nameId what the master's note is found by
 * @param id until it is decided, a random number from which a new source is made
 * @param partition {@link Transport#NO_PARTITION} until it is decided
 */
record SourceChoice(long nameId, long id, int partition) {
  /** The log of a generation that 0.1.0 began, whose source follows from its name. */
  static final long BY_NAME = 0;

  private static final SecureRandom RANDOM = new SecureRandom();

  static SourceChoice undecided() {
    return new SourceChoice(-1, RANDOM.nextLong(), Transport.NO_PARTITION);
  }

  boolean isDecided() {
    return partition != Transport.NO_PARTITION;
  }

  boolean isByName() {
    return nameId == BY_NAME;
  }
}
