package io.logloom.fileinput.send;

import io.logloom.fileinput.registry.Fingerprint;
import io.logloom.fileinput.registry.Fingerprint.Match;
import io.logloom.parsers.EventNumbers;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Takes a file's fingerprint line by line, and compares it with earlier ones on the way. */
public final class Fingerprinter {
  private final CRC32C crc = new CRC32C();
  private final Queue<Fingerprint> undecided =
      new PriorityQueue<>(
          Comparator.comparingLong(Fingerprint::lines).thenComparingInt(Fingerprint::restLength));
  private final Map<Fingerprint, Match> matches = new HashMap<>();
  private long lines;
  private long checksum;
  private @Nullable Fingerprint unfinished;

  Fingerprinter(Fingerprint start) {
    lines = start.lines();
    checksum = start.checksum();
  }

  /** To be called before the first line. */
  void compareWith(Collection<Fingerprint> earlier) {
    undecided.addAll(earlier);
    decideWholeLines();
  }

  public void add(byte[] bytes, int from, int to, boolean hasLineBreak) {
    while (!undecided.isEmpty() && undecided.element().lines() == lines) {
      Fingerprint next = undecided.remove();
      int length = Math.min(to - from, next.restLength());
      decide(next, new Fingerprint(lines, checksum, length, crcOf(bytes, from, length)));
    }
    long ofLine = crcOf(bytes, from, to - from);
    if (!hasLineBreak) {
      unfinished = new Fingerprint(lines, checksum, to - from, ofLine);
    }
    checksum = EventNumbers.mix(checksum + ofLine);
    lines++;
    decideWholeLines();
  }

  Fingerprint fingerprint() {
    return unfinished != null ? unfinished : new Fingerprint(lines, checksum, 0, 0);
  }

  boolean hasDecidedAll() {
    return undecided.isEmpty();
  }

  /** The result for a fingerprint given to {@link #compareWith}, once the file has been read. */
  public Match matchOf(Fingerprint earlier) {
    return matches.getOrDefault(earlier, Match.SHORTER);
  }

  private void decideWholeLines() {
    while (!undecided.isEmpty()
        && undecided.element().lines() == lines
        && undecided.element().restLength() == 0) {
      decide(undecided.remove(), new Fingerprint(lines, checksum, 0, 0));
    }
  }

  private void decide(Fingerprint earlier, Fingerprint own) {
    matches.put(earlier, earlier.equals(own) ? Match.BEGINS_WITH : Match.DIFFERS);
  }

  private long crcOf(byte[] bytes, int from, int length) {
    crc.reset();
    crc.update(bytes, from, length);
    return crc.getValue();
  }
}
