package io.logloom.cli.files;

import io.logloom.publish.Transport;

/**
 * A place between two events of a file, from which reading can go on.
 *
 * @param source the id, once the first event has given one
 * @param offset in bytes
 * @param epochNanos the latest time in the text, or 0
 */
public record Bookmark(
    long source, int partition, long offset, long epochNanos, Numbering.State numbering) {
  public static final Bookmark START =
      new Bookmark(0, Transport.NO_PARTITION, 0, 0, Numbering.State.START);
}
