package io.logloom.fileinput.send;

import io.logloom.fileinput.registry.Fingerprint;

/**
 * A place between two events of a file, from which reading can go on.
 *
 * @param offset in bytes
 * @param epochNanos the latest time in the text, or 0
 * @param fingerprint of the lines up to {@code fingerprintOffset}, which is where reading ended
 */
public record ResumePoint(
    long offset,
    long epochNanos,
    EventNumbering.State numbering,
    Fingerprint fingerprint,
    long fingerprintOffset) {
  public static final ResumePoint START = startingAt(0);

  /** A file's start, with this time for the lines above its first time. */
  public static ResumePoint startingAt(long epochNanos) {
    return new ResumePoint(0, epochNanos, EventNumbering.State.START, Fingerprint.EMPTY, 0);
  }
}
