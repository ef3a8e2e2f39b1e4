package io.logloom.fileinput.identify;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.parsers.EventNumbers;
import io.logloom.record.Source;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a file with a source's stored events. That costs a search, so it is used only for events
 * that no fingerprint covers: those from 0.1.0, from the agent, or from an aborted import.
 */
final class StoredCopy {
  /** The master holds a checksum for each. The last ones are compared, since files differ there. */
  private static final long MAX_COMPARED = 4_000_000;

  private final FileRegistry registry;
  private final LogFile file;
  private final FileRegistry.Entry entry;
  private final NumberSet seen;

  /** The positions of the events that were sent in parts, which the file has in one piece. */
  private final Set<Long> inParts;

  /** The file's events, as they would be sent. */
  private @Nullable FileOutput trial;

  private @Nullable IOException unreadable;

  StoredCopy(FileRegistry registry, LogFile file, FileRegistry.Entry entry, NumberSet seen) {
    this.registry = registry;
    this.file = file;
    this.entry = entry;
    this.seen = seen;
    inParts =
        seen.lastOfRanges()
            .filter(EventNumbers::isApart)
            .mapToObj(EventNumbers::shortPositionOf)
            .collect(toSet());
  }

  /**
   * Whether sending the file as this source would lose none of its events.
   *
   * @param verified how many events from the start are known to be the file's
   * @param mayBeOlder whether to accept an older copy, which ends before the stored events do
   */
  boolean isContinuedByFile(long verified, boolean mayBeOlder) throws IOException {
    if (endOfSeen() <= verified) {
      return true;
    } else if (!hasSameTexts(verified)) {
      return false;
    }
    NumberSet own = trial().numbers();
    NumberSet fresh = own.without(seen);
    OptionalLong last = endsOfStretches(own.without(fresh)).max();
    if (last.isEmpty()) {
      return false;
    }
    // A stored file must end here. Otherwise this file only starts like a longer one.
    long position = EventNumbers.positionOf(last.getAsLong());
    boolean isUnique = trial().sent(file.stamp()).hasTimes() || SourceIds.isOfOneRun(file.source());
    return filesAt(position + 1) < filesAt(position) || (fresh.isEmpty() && isUnique && mayBeOlder);
  }

  /** How many events the source has at a position. In 0.1.0, similar files shared a source. */
  private long filesAt(long position) {
    return endsOfStretches(seen)
        .map(last -> last - EventNumbers.positionOf(last) + position)
        .distinct()
        .filter(seen::contains)
        .count();
  }

  /** Whether the source has every event of the file. */
  boolean hasAllOfFile() throws IOException {
    return !seen.isEmpty() && hasSameTexts(0) && trial().numbers().without(seen).isEmpty();
  }

  private long endOfSeen() {
    return endsOfStretches(seen).map(last -> EventNumbers.positionOf(last) + 1).max().orElse(0);
  }

  private static LongStream endsOfStretches(NumberSet numbers) {
    return numbers.lastOfRanges().filter(last -> !EventNumbers.isApart(last));
  }

  private boolean isSeenFrom(long number, long position) {
    return !EventNumbers.isApart(number)
        && EventNumbers.positionOf(number) >= position
        && seen.contains(number);
  }

  private boolean hasSameTexts(long verified) throws IOException {
    long from = Math.max(verified, endOfSeen() - MAX_COMPARED);
    Source source = file.source().withId(entry.source());
    Optional<Comparison> answer = registry.compare(source, out -> upload(from, out));
    if (unreadable != null) {
      throw unreadable;
    } else if (answer.isEmpty()) {
      return false;
    }
    long expected = trial().numbers().stream().filter(number -> isSeenFrom(number, from)).count();
    return (answer.get().complete() || answer.get().found() >= expected)
        && answer.get().differing().stream()
            .filter(number -> isSeenFrom(number, from))
            .allMatch(number -> inParts.contains(EventNumbers.shortPositionOf(number)));
  }

  /** Writes the file's records from a position up to the end of the stored events. */
  private void upload(long from, OutputStream out) throws IOException {
    DataOutputStream records = new DataOutputStream(out);
    long end = endOfSeen();
    long[] written = {0};
    FileOutput.Sink sink =
        (stream, partition, record) -> {
          long first = written[0];
          written[0] = trial().events();
          try {
            if (written[0] > from && first <= end) {
              records.writeInt(record.length);
              records.write(record);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    trial = new FileOutput(file.source(), sink, firstLine -> entry);
    try {
      file.content().readInto(trial);
      trial.send();
    } catch (IOException e) {
      unreadable = e;
    } catch (UncheckedIOException ofUpload) {
      throw ofUpload.getCause();
    }
    records.flush();
  }

  private FileOutput trial() {
    return requireNonNull(trial);
  }
}
