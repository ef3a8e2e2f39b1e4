package io.logloom.fileinput.job;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.TextReader;
import io.logloom.parsers.EventNumbers;
import io.logloom.record.Source;
import io.logloom.text.TextEvent;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.function.LongPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines of a placed file that were stored without a placement: by 0.1.0, or before the
 * job's owner was known. They have another stream and source, so savers would not recognise them.
 */
public final class StoredInDefault {
  public static final LongPredicate NOTHING = number -> false;

  private final FileOutput output;
  private final NumberSet seen;
  private final NumberSet stored = new NumberSet();
  private long lines;

  /** How many lines the latest event has if it is stored, and otherwise 0. */
  private int latest;

  private StoredInDefault(Source unplaced, NumberSet seen) {
    this.output = FileOutput.discarding(unplaced);
    this.seen = seen;
  }

  /**
   * Returns a test for the lines' numbers.
   *
   * @param unplaced the file's source without a placement, and without an id
   */
  public static LongPredicate linesOf(
      Source unplaced, Placer placer, FileSettings settings, IOSupplier<InputStream> text)
      throws IOException {
    long id = SourceIds.byName(unplaced, FirstEvent.of(unplaced, settings, text).digest());
    NumberSet seen = placer.seenNumbers(unplaced.stream(), id);
    if (seen.isEmpty()) {
      return NOTHING;
    }
    StoredInDefault search = new StoredInDefault(unplaced, seen);
    TextReader reader =
        new TextReader(search.output, settings, ResumePoint.START, () -> Instant.EPOCH);
    reader.exclude(search::take);
    try (InputStream in = text.get()) {
      reader.readAll(in);
    }
    search.keepLatest();
    NumberSet stored = search.stored;
    return number ->
        !EventNumbers.isApart(number) && stored.contains(EventNumbers.positionOf(number));
  }

  private boolean take(long time, @Nullable TextEvent event) {
    boolean isSeen = seen.contains(output.lastNumber());
    // Where the earlier sender stopped, it may have had only the beginning of its last event.
    if (isSeen || latest == 1) {
      keepLatest();
    }
    int count = event == null ? 1 : event.lines();
    latest = isSeen ? count : 0;
    lines += count;
    return true;
  }

  private void keepLatest() {
    for (long line = lines - latest; line < lines; line++) {
      stored.add(line);
    }
  }
}
