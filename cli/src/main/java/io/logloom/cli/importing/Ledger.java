package io.logloom.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.logloom.publish.Transport;
import io.logloom.record.Source;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;

/**
 * Decides which source a file is.
 *
 * <p>A name and a first line cannot decide that: every {@code .out} file starts with the same
 * banner, and executors print the same first line in the same second. So a source's id is a hash of
 * its names and its whole content when first imported, and the ledger remembers that content's
 * length and hash. A file that begins with everything a source had so far is that source, grown. If
 * the ledger is lost, a grown file repeats its earlier events; no file hides another.
 */
final class Ledger {
  /**
   * @param lengths how long the source was at each import, this one last
   * @param unchanged whether exactly this content has been seen before
   */
  record Identity(Source source, int partition, List<Long> lengths, boolean unchanged) {}

  /** One import, and one line of a page. A line that a crash cut short is ignored. */
  private record Entry(long source, int partition, long length, String digest) {
    private static final Pattern LINE =
        Pattern.compile("1 \\p{XDigit}{16} \\d{1,9} \\d{1,18} \\p{XDigit}{64}");

    static Entry parse(String line) {
      String[] parts = line.split(" ", -1);
      return new Entry(
          HexFormat.fromHexDigitsToLong(parts[1]),
          Integer.parseInt(parts[2]),
          Long.parseLong(parts[3]),
          parts[4]);
    }

    String format() {
      return "\n1 "
          + HexFormat.of().toHexDigits(source)
          + " "
          + partition
          + " "
          + length
          + " "
          + digest;
    }
  }

  private final Path directory;
  private final Consumer<String> warn;

  Ledger(Path directory, Consumer<String> warn) {
    this.directory = directory;
    this.warn = warn;
  }

  /**
   * Reads the file, and notes the outcome before any of it is sent.
   *
   * @param route chooses a partition, given the one that the source had before
   */
  Identity identify(Source named, LogFile file, IntUnaryOperator route) throws IOException {
    byte[] names = (named.stream() + "\n" + named.context() + "\n").getBytes(UTF_8);
    try (FileChannel page = openPage(UUID.nameUUIDFromBytes(names).toString())) {
      page.lock(); // Until it is closed, so that two imports cannot both continue one source.
      List<Entry> entries = read(page);
      Digests digests = new Digests(names, entries.stream().map(Entry::length).toList());
      file.copyTo(digests);
      Entry current = continuation(entries, digests, route);
      boolean unchanged = entries.contains(current);
      if (!unchanged) {
        page.write(UTF_8.encode(current.format()));
        entries.add(current);
      }
      List<Long> lengths =
          entries.stream()
              .filter(entry -> entry.source == current.source && entry.length <= current.length)
              .map(Entry::length)
              .distinct()
              .toList();
      return new Identity(named.withId(current.source), current.partition, lengths, unchanged);
    }
  }

  private static Entry continuation(List<Entry> entries, Digests file, IntUnaryOperator route) {
    Map<Long, Long> longest = new HashMap<>();
    entries.forEach(entry -> longest.merge(entry.source, entry.length, Math::max));
    String digest = file.current();
    long newId = HexFormat.fromHexDigitsToLong(digest, 0, 16);
    Entry earlier =
        entries.stream()
            .filter(entry -> entry.digest.equals(file.atMarks.get(entry.length)))
            // A source that has grown since would have other events under the same numbers.
            .filter(
                entry ->
                    entry.length == file.length()
                        || Long.valueOf(entry.length).equals(longest.get(entry.source)))
            .max(Comparator.comparingLong(Entry::length))
            .orElse(new Entry(newId, Transport.NO_PARTITION, 0, ""));
    return new Entry(earlier.source, route.applyAsInt(earlier.partition), file.length(), digest);
  }

  private FileChannel openPage(String name) throws IOException {
    try {
      Files.createDirectories(
          directory,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      return FileChannel.open(directory.resolve(name), CREATE, READ, WRITE);
    } catch (IOException e) {
      warn.accept(
          "cannot write to %s; if this file grows, importing it again will repeat its events"
              .formatted(directory));
      return FileChannel.open(Files.createTempFile("logloom-", null), READ, WRITE, DELETE_ON_CLOSE);
    }
  }

  private static List<Entry> read(FileChannel page) throws IOException {
    String text = new String(Channels.newInputStream(page).readAllBytes(), UTF_8);
    return new ArrayList<>(
        text.lines().filter(Entry.LINE.asMatchPredicate()).map(Entry::parse).toList());
  }

  /** Hashes a file, and in passing those of its beginnings that could be earlier imports. */
  private static final class Digests extends MarkedStream {
    private final Map<Long, String> atMarks = new HashMap<>();
    private final MessageDigest digest;

    Digests(byte[] names, List<Long> marks) {
      super(marks);
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException("Every Java platform has SHA-256", e);
      }
      digest.update(names);
    }

    @Override
    void take(byte[] bytes, int from, int to) {
      digest.update(bytes, from, to - from);
    }

    @Override
    void reach(long mark) {
      atMarks.put(mark, current());
    }

    String current() {
      try {
        return HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest());
      } catch (CloneNotSupportedException e) {
        throw new IllegalStateException("This platform's SHA-256 cannot be copied", e);
      }
    }
  }
}
