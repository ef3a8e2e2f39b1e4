package io.logloom.fileinput.markers;

import io.logloom.fileinput.FileNames;
import io.logloom.marker.FileRanges;
import io.logloom.marker.Marker;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/** Which bytes of one file its JVMs have sent. */
public final class Coverage {
  public static final Coverage NONE = new Coverage(List.of(), Long.MAX_VALUE);

  /** Each line is held against each claim, so a file with more counts as uncovered. */
  private static final int MAX_CLAIMS = 1_000;

  /** What has been sent of a line. */
  public enum Line {
    UNCOVERED,
    COVERED,
    /** A buffer was flushed in the middle of the line, and so of its event. */
    CUT
  }

  /**
   * A marker as a reader has found it.
   *
   * @param isLive whether its JVM may yet cover more
   */
  public record Found(Marker marker, boolean counts, boolean isLive) {}

  /** A file's entry in a marker. */
  private record Claim(FileRanges file, Found in) {
    boolean covers(long start, long end) {
      return in.counts && file.coversAll(start, end);
    }
  }

  private final List<Claim> claims;
  private final long decided;

  private Coverage(List<Claim> claims, long decided) {
    this.claims = claims;
    this.decided = decided;
  }

  /**
   * Finds a file in the markers of its directory.
   *
   * @param name the file's name now
   * @param isFresh whether the file is so new that a live JVM may not have listed it yet
   * @param content opened only if a marker names the file
   */
  public static Coverage of(
      Collection<Found> markers, String name, boolean isFresh, IOSupplier<InputStream> content)
      throws IOException {
    String log = markers.isEmpty() ? name : FileNames.unrotated(name);
    List<Claim> claims = new ArrayList<>();
    long decided = Long.MAX_VALUE;
    byte[] head = null;
    for (Found found : markers) {
      boolean isListed = false;
      boolean mayBeListed = false;
      for (FileRanges file : found.marker.files()) {
        if (!file.name().equals(name) && !FileNames.unrotated(file.name()).equals(log)) {
          continue;
        }
        head = head != null ? head : headOf(content);
        boolean isAwaited = found.isLive && found.counts && !file.isClosed();
        boolean hasItsName = file.name().equals(name);
        if (file.hasHead() ? file.matches(head) : hasItsName) {
          claims.add(new Claim(file, found));
          decided = isAwaited ? Math.min(decided, file.decided()) : decided;
          // A rotated file may have begun like the one that has its name now.
          isListed |= !hasItsName || !file.isClosed();
        }
        mayBeListed |= isAwaited && (isFresh || hasItsName);
      }
      decided = mayBeListed && !isListed ? 0 : decided;
    }
    return claims.size() > MAX_CLAIMS ? NONE : new Coverage(claims, decided);
  }

  public boolean isEmpty() {
    return claims.isEmpty();
  }

  /** From this offset on, a live JVM may yet cover the bytes. */
  public long decided() {
    return decided;
  }

  /** Judges the bytes of a line, without its line break. */
  public Line of(long start, long end) {
    boolean isCut = false;
    for (Claim claim : claims) {
      if (claim.covers(start, end)) {
        return Line.COVERED;
      }
      isCut |= !claim.file.isPrinted() && claim.file.coversAny(start, end);
    }
    return isCut ? Line.CUT : Line.UNCOVERED;
  }

  private static byte[] headOf(IOSupplier<InputStream> content) throws IOException {
    try (InputStream in = content.get()) {
      return in.readNBytes(FileRanges.HEAD_BYTES);
    }
  }
}
