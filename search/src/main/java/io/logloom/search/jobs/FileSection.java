package io.logloom.search.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.google.common.escape.Escaper;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.parsers.EventNumbers;
import io.logloom.record.Level;
import io.logloom.record.YarnId;
import java.util.Comparator;
import java.util.LongSummaryStatistics;
import java.util.Set;

/**
 * One source's events in an exported file. A file has several sections if it was rotated, or if a
 * JVM sent some of it. They follow each other in the order in which they began.
 */
final class FileSection {
  static final Comparator<FileSection> ORDER =
      comparing(FileSection::path)
          .thenComparingLong(section -> section.times.getMin())
          .thenComparingLong(section -> section.receipts.getMin());

  /** What {@link #add} reads. */
  static final Set<Part> NEEDS =
      Set.of(Part.TIME, Part.RECEIVED, Part.NUMBER, Part.LEVEL, Part.LOGGER);

  /** Only ASCII, which every file system and locale can write. */
  private static final Escaper NAME_ESCAPER = new PercentEscaper("-_.+@=,", false);

  private static final int MAX_NAME_LENGTH = 200;

  private final String path;
  private final boolean isOfFile;
  private final LongSummaryStatistics times = new LongSummaryStatistics();
  private final LongSummaryStatistics receipts = new LongSummaryStatistics();
  private long firstNameless = Long.MAX_VALUE;
  private long lastNameless = Long.MIN_VALUE;
  private long lastPosition;

  /**
   * Every path has one of the job's ids in it, so that it replaces nothing but an earlier export.
   */
  FileSection(Origin origin, String file) {
    String application = origin.yarnApplication();
    boolean hasOwnContainer =
        YarnId.parse(application)
            .filter(id -> origin.container().contains(id.number()))
            .isPresent();
    path =
        String.join(
            "/",
            escaped(origin.host().isEmpty() ? "unknown" : origin.host()),
            escaped(hasOwnContainer ? origin.container() : application),
            escaped(file));
    isOfFile = !origin.file().isEmpty();
  }

  /** Any text as one name in a path, which is neither hidden, nor "." or "..". */
  private static String escaped(String text) {
    String name = NAME_ESCAPER.escape(text).replaceFirst("^\\.", "%2E");
    return name.length() <= MAX_NAME_LENGTH
        ? name
        : name.substring(0, MAX_NAME_LENGTH)
            + "~"
            + Hashing.farmHashFingerprint64().hashString(text, UTF_8);
  }

  void add(EventBatch batch, int row) {
    times.accept(batch.timeOf(row));
    receipts.accept(batch.received.get(row));
    if (batch.levelOf(row) == Level.INFO
        && batch.names.texts().length(batch.logger.get(row)) == 0) {
      firstNameless = Math.min(firstNameless, batch.timeOf(row));
      lastNameless = Math.max(lastNameless, batch.timeOf(row));
    }
    if (!EventNumbers.isApart(batch.number.get(row))) {
      lastPosition = Math.max(lastPosition, EventNumbers.positionOf(batch.number.get(row)));
    }
  }

  String path() {
    return path;
  }

  long events() {
    return times.getCount();
  }

  long lastTime() {
    return times.getMax();
  }

  LongSummaryStatistics receipts() {
    return receipts;
  }

  /**
   * Whether its events that name no logger were lines without a time, which is not stored. Such
   * lines all got one time if the file was read at once, and else about their times of receipt.
   */
  boolean hasBareLines() {
    return isOfFile && lastNameless <= firstNameless + 2 * (receipts.getMax() - receipts.getMin());
  }

  /** Orders events as their source wrote them. */
  long placeOf(long number) {
    return isOfFile ? EventNumbers.orderOf(number, lastPosition) : number;
  }
}
