package io.logloom.store.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.net.PercentEscaper;
import io.logloom.record.StreamId;
import io.logloom.store.parquet.StreamSummary;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of the store's files. Sealed files form the public tree; all else lies in a directory
 * that Hive and Spark pass over, under names that no {@code *.parquet} pattern matches.
 */
public final class Layout {
  public static final String PRIVATE = "_logloom";

  /** Engines undo this in a partition's directory name, though Spark only for ASCII. */
  private static final PercentEscaper ESCAPER = new PercentEscaper("-_.", false);

  private static final Pattern PRIVATE_NAME =
      Pattern.compile("(\\d{1,18})-(\\d{1,18})-[0-9a-f]{8}\\.([a-z]+)");
  private static final Pattern SEALED_NAME =
      Pattern.compile("p(\\d{1,9})-(\\d{1,18})-(\\d{1,18})-[0-9a-f]{8}-.*\\.parquet");
  private static final int MAX_LABEL = 100;

  /** The kinds of file in a partition's directory, which are their extensions. */
  public enum Kind {
    MANIFEST,
    RECENT,
    DAY,
    SOURCES,
    SECONDS,
    MINUTES,
    HOURS,
    TOTALS,
    STAGED,
    REMOVED;

    public String nameOf(String id) {
      return id + "." + name().toLowerCase(Locale.ROOT);
    }
  }

  /** Who wrote a file: the owner of {@code epoch}, for its commit of {@code sequence}. */
  public record Writer(long epoch, long sequence) {}

  private Layout() {}

  /** An id that no other file has had, even if a failed commit is tried again. */
  public static String newId(Writer writer) {
    return writer.epoch()
        + "-"
        + writer.sequence()
        + "-"
        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  /** Nothing for a name that Logloom does not give to files of a partition's directory. */
  public static Optional<Writer> writerOf(String name) {
    Matcher parts = PRIVATE_NAME.matcher(name);
    return parts.matches()
            && Arrays.stream(Kind.values()).anyMatch(kind -> name.endsWith(kind.nameOf("")))
        ? Optional.of(new Writer(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2))))
        : Optional.empty();
  }

  /**
   * Whether this names a file that the partition sealed with its commit of {@code sequence}, or
   * before.
   */
  public static boolean isSealedBy(int partition, long sequence, String name) {
    Matcher parts = SEALED_NAME.matcher(name);
    return parts.matches()
        && Integer.parseInt(parts.group(1)) == partition
        && Long.parseLong(parts.group(3)) <= sequence;
  }

  /** The id in a name that {@link #isSealed}. */
  public static String idOfSealed(String name) {
    return String.join("-", Splitter.on('-').splitToList(name).subList(1, 4));
  }

  public static boolean isSealed(String name) {
    return SEALED_NAME.matcher(name).matches();
  }

  public static boolean isDay(String directory) {
    try {
      return directory.startsWith("day=") && startOf(directory.substring("day=".length())) >= 0;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  /** Nothing for a name that Logloom does not give to a namespace's directory. */
  public static Optional<String> namespaceOf(String directory) {
    return Optional.of(directory)
        .filter(name -> name.matches("namespace=(?:[\\w.-]|%\\p{XDigit}{2})+"))
        .map(name -> URLDecoder.decode(name.substring(name.indexOf('=') + 1), UTF_8));
  }

  public static String directory(int partition) {
    return PRIVATE + "/" + partition;
  }

  public static String path(int partition, String name) {
    return directory(partition) + "/" + name;
  }

  public static String day(long received) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(received), ZoneOffset.UTC).toString();
  }

  /** A day's first millisecond. */
  public static long startOf(String day) {
    return LocalDate.parse(day).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
  }

  /** A day's last millisecond. */
  public static long endOf(String day) {
    return startOf(day) + Duration.ofDays(1).toMillis() - 1;
  }

  /** The name ends with what the file holds, as a help to people; nothing reads it. */
  public static String sealedPath(int partition, String id, List<StreamSummary> streams) {
    StreamId stream = streams.get(0).stream();
    // Notices name files, and a reader of one application must not learn another's name.
    boolean isShared =
        streams.stream()
            .anyMatch(part -> !part.stream().application().equals(stream.application()));
    String label =
        isShared
            ? "shared"
            : stream.application() + (streams.size() == 1 ? "." + stream.program() : "");
    label = label.substring(0, Math.min(label.length(), MAX_LABEL)).replaceAll("[^\\w.-]", "_");
    return "day="
        + day(streams.get(0).firstReceived())
        + "/namespace="
        + ESCAPER.escape(stream.namespace())
        + "/p"
        + partition
        + "-"
        + id
        + "-"
        + label
        + ".parquet";
  }
}
