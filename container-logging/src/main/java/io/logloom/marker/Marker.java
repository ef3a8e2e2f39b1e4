package io.logloom.marker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32;

/** The content of a marker, in the format that {@code docs/formats.md} specifies. */
public final class Marker {
  public static final String PREFIX = ".logloom-shipped-";
  public static final int MAX_BYTES = 1 << 20;
  public static final int MAX_KEPT_BYTES = 8 << 20;

  static final int MAX_FILES = 512;

  private static final int MAX_STREAMS = 16;
  private static final String VERSION = "version=2\n";
  private static final String CHECKSUM = "checksum=";

  final Map<String, String> choice = new TreeMap<>();
  final Set<StreamId> streams = new TreeSet<>();
  final Map<Long, Integer> partitions = new TreeMap<>();
  final List<FileRanges> files = new ArrayList<>();
  int keptBytes;
  long keptChecksum;

  Marker() {}

  /** The name of the file that has a marker's kept records. */
  public static String keptFileOf(String marker) {
    return ".logloom-kept-" + marker.substring(PREFIX.length());
  }

  /** Nothing if this is not a whole and valid marker of version 2. */
  public static Optional<Marker> parse(byte[] content) {
    String text = new String(content, UTF_8);
    int end = text.indexOf("\n" + CHECKSUM) + 1;
    String body = text.substring(0, end);
    if (!body.startsWith(VERSION) || !text.startsWith(checksumLine(body), end)) {
      return Optional.empty();
    }
    Marker marker = new Marker();
    try {
      for (String line : body.split("\n", -1)) {
        String[] parts = line.split("=", 2);
        if (parts.length == 2) {
          marker.read(parts[0], parts[1]);
        }
      }
    } catch (IllegalArgumentException invalid) {
      return Optional.empty();
    }
    boolean isBounded = marker.files.size() <= MAX_FILES && marker.streams.size() <= MAX_STREAMS;
    return isBounded ? Optional.of(marker) : Optional.empty();
  }

  static long checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return crc.getValue();
  }

  /** The {@code namespace}, {@code application} and {@code program} that the JVM was given. */
  public Map<String, String> choice() {
    return Collections.unmodifiableMap(choice);
  }

  /** The streams to which the JVM has sent events. */
  public Set<StreamId> streams() {
    return Collections.unmodifiableSet(streams);
  }

  /** The partitions of the kept records, by source. A source that was never sent has none. */
  public Map<Long, Integer> partitions() {
    return Collections.unmodifiableMap(partitions);
  }

  public List<FileRanges> files() {
    return Collections.unmodifiableList(files);
  }

  /** How much of the file of kept records a reader must send, for the ranges to count. */
  public int keptBytes() {
    return keptBytes;
  }

  /** Whether this content begins with the kept records. */
  public boolean hasKept(byte[] content) {
    return content.length >= keptBytes && checksum(content, keptBytes) == keptChecksum;
  }

  public boolean hasKeptOf(Marker other) {
    return keptBytes == other.keptBytes && keptChecksum == other.keptChecksum;
  }

  byte[] toBytes() {
    StringBuilder text = new StringBuilder(VERSION);
    choice.forEach((key, name) -> line(text, key, name));
    streams.forEach(stream -> line(text, "stream", stream));
    if (keptBytes > 0) {
      line(text, "kept", keptBytes + " " + Long.toHexString(keptChecksum));
      partitions.forEach((id, at) -> line(text, "partition", Long.toHexString(id) + " " + at));
    }
    files.forEach(file -> file.appendTo(text));
    return text.append(checksumLine(text.toString())).toString().getBytes(UTF_8);
  }

  static void line(StringBuilder text, String key, Object value) {
    text.append(key).append('=').append(value).append('\n');
  }

  static String[] pair(String value, String separator) {
    String[] parts = value.split(separator, -1);
    if (parts.length != 2) {
      throw new IllegalArgumentException("Two numbers were expected");
    }
    return parts;
  }

  private static String checksumLine(String body) {
    byte[] bytes = body.getBytes(UTF_8);
    return CHECKSUM + Long.toHexString(checksum(bytes, bytes.length)) + "\n";
  }

  private void read(String key, String value) {
    switch (key) {
      case "namespace":
      case "application":
      case "program":
        choice.put(key, value);
        break;
      case "stream":
        streams.add(StreamId.parse(value));
        break;
      case "kept":
        keptBytes = Integer.parseInt(pair(value, " ")[0]);
        keptChecksum = Long.parseLong(pair(value, " ")[1], 16);
        if (keptBytes < 0 || keptBytes > MAX_KEPT_BYTES) {
          throw new IllegalArgumentException("No JVM keeps " + keptBytes + " bytes");
        }
        break;
      case "partition":
        String[] parts = pair(value, " ");
        partitions.put(Long.parseUnsignedLong(parts[0], 16), Integer.parseInt(parts[1]));
        break;
      case FileRanges.LOGGED:
      case FileRanges.PRINTED:
        files.add(new FileRanges(value, key.equals(FileRanges.PRINTED), 0));
        break;
      default:
        if (!files.isEmpty()) {
          files.get(files.size() - 1).read(key, value);
        }
    }
  }
}
