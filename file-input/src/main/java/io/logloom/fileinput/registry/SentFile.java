package io.logloom.fileinput.registry;

import java.util.List;

/**
 * What a file was like when it was sent.
 *
 * @param events the number of events in the fingerprint's lines
 */
public record SentFile(Fingerprint fingerprint, long events, boolean hasTimes, FileStamp stamp) {
  /** The inverse of {@link #toNumbers}. */
  static SentFile ofNumbers(List<Long> n) {
    return new SentFile(
        new Fingerprint(n.get(0), n.get(1), n.get(2).intValue(), n.get(3)),
        n.get(4),
        n.get(5) != 0,
        new FileStamp(
            n.get(6),
            n.get(7),
            n.get(8),
            n.get(9),
            FileStamp.Stage.values()[n.get(10).intValue()]));
  }

  @SuppressWarnings("EnumOrdinal") // The order of the stages is part of the format.
  List<Long> toNumbers() {
    return List.of(
        fingerprint.lines(),
        fingerprint.checksum(),
        (long) fingerprint.restLength(),
        fingerprint.restChecksum(),
        events,
        hasTimes ? 1L : 0L,
        stamp.directory(),
        stamp.key(),
        stamp.size(),
        stamp.modified(),
        (long) stamp.stage().ordinal());
  }

  /** Merges in a later state. It keeps the longer content, and a stamp from the first directory. */
  SentFile followedBy(SentFile later) {
    SentFile longer = later.fingerprint.lines() >= fingerprint.lines() ? later : this;
    return new SentFile(
        longer.fingerprint,
        Math.max(events, later.events),
        hasTimes || later.hasTimes,
        stamp.directory() == 0 || stamp.isBeside(later.stamp) ? later.stamp : stamp);
  }
}
