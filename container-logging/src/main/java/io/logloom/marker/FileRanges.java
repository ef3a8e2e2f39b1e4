package io.logloom.marker;

import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What a marker says of one file. A range includes its start, and excludes its end. */
public final class FileRanges {
  /** A file is known by the checksum of so many bytes, since rotation changes its name. */
  public static final int HEAD_BYTES = 1024;

  static final String LOGGED = "logged";
  static final String PRINTED = "printed";

  /** Each range leaves a gap in the file's event numbers. Savers remember twice this many gaps. */
  private static final int MAX_RANGES = 2_000;

  private final String name;
  private final boolean printed;
  private final NavigableMap<Long, Long> covered = new TreeMap<>();
  private long decided;
  private int headLength;
  private long headChecksum;
  private boolean closed;

  FileRanges(String name, boolean printed, long from) {
    this.name = name;
    this.printed = printed;
    this.decided = from;
  }

  /** The name that the file had while it was written. */
  public String name() {
    return name;
  }

  /**
   * Whether the file is a standard stream, where the JVM knows which bytes are its own. A logger's
   * file is covered by its length.
   */
  public boolean isPrinted() {
    return printed;
  }

  /** Before this offset, nothing more will be covered. */
  public long decided() {
    return decided;
  }

  /** Whether nothing more will be covered at all. */
  public boolean isClosed() {
    return closed;
  }

  /** Whether the JVM has seen any byte of the file. */
  public boolean hasHead() {
    return headLength > 0;
  }

  /** Whether these are the file's first bytes. */
  public boolean matches(byte[] head) {
    return head.length >= headLength && Marker.checksum(head, headLength) == headChecksum;
  }

  public boolean coversAll(long start, long end) {
    Map.Entry<Long, Long> range = covered.floorEntry(start);
    return range != null && range.getValue() >= end;
  }

  public boolean coversAny(long start, long end) {
    Map.Entry<Long, Long> range = covered.lowerEntry(end);
    return range != null && range.getValue() > start;
  }

  void setHead(byte[] head) {
    headLength = head.length;
    headChecksum = Marker.checksum(head, head.length);
  }

  void cover(long start, long end) {
    if (start < 0 || end <= start || coversAny(start, end)) {
      throw new IllegalArgumentException("The range " + start + "-" + end + " is not a new one");
    }
    Long endOfNext = covered.remove(end);
    Map.Entry<Long, Long> before = covered.lowerEntry(start);
    long first = before != null && before.getValue() == start ? before.getKey() : start;
    if (first < start || covered.size() < MAX_RANGES) {
      covered.put(first, endOfNext != null ? endOfNext : end);
    }
  }

  void decide(long end, boolean isLast) {
    decided = end;
    closed = isLast;
  }

  void appendTo(StringBuilder text) {
    Marker.line(text, printed ? PRINTED : LOGGED, name);
    Marker.line(text, "head", headLength + " " + Long.toHexString(headChecksum));
    Marker.line(text, "decided", decided);
    if (!covered.isEmpty()) {
      StringJoiner ranges = new StringJoiner(" ");
      covered.forEach((start, end) -> ranges.add(start + "-" + end));
      Marker.line(text, "covered", ranges);
    }
    if (closed) {
      Marker.line(text, "closed", true);
    }
  }

  void read(String key, String value) {
    switch (key) {
      case "head":
        headLength = Math.max(0, Integer.parseInt(Marker.pair(value, " ")[0]));
        headChecksum = Long.parseLong(Marker.pair(value, " ")[1], 16);
        break;
      case "decided":
        decided = Long.parseLong(value);
        break;
      case "covered":
        for (String range : value.split(" ", -1)) {
          String[] bounds = Marker.pair(range, "-");
          cover(Long.parseLong(bounds[0]), Long.parseLong(bounds[1]));
        }
        break;
      case "closed":
        closed = Boolean.parseBoolean(value);
        break;
      default:
        break;
    }
  }
}
