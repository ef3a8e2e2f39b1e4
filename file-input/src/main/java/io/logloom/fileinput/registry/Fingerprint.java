package io.logloom.fileinput.registry;

/**
 * A checksum of all that was read of a file. It ignores line endings, so it is also the same for
 * the file's copy in the output of {@code yarn logs}.
 *
 * @param checksum of the whole lines
 * @param restLength the bytes of a last line that had no line break yet
 */
public record Fingerprint(long lines, long checksum, int restLength, long restChecksum) {
  public static final Fingerprint EMPTY = new Fingerprint(0, 0, 0, 0);

  /** How a file relates to a fingerprint. */
  public enum Match {
    /** It begins with all those lines. */
    BEGINS_WITH,
    DIFFERS,
    /** It has fewer lines, so the fingerprint cannot tell. */
    SHORTER
  }
}
