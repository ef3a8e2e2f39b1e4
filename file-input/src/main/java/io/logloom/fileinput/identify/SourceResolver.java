package io.logloom.fileinput.identify;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.FileRegistry.Entry;
import io.logloom.fileinput.registry.FileRegistry.Notes;
import io.logloom.fileinput.registry.FileStamp;
import io.logloom.fileinput.registry.Fingerprint.Match;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.registry.SentFile;
import io.logloom.fileinput.send.Fingerprinter;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.publish.Transport;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's source. A file continues an earlier one if it comes from the same place and begins
 * with all that was sent of that one. Any other file, and any that is in doubt, is a new source.
 *
 * <p>A note's fingerprint tells what was sent. What it does not cover is {@linkplain StoredCopy
 * compared with the stored events}. Use one recognizer for one command, or one round of the agent.
 */
public final class SourceResolver {
  /**
   * A file's source.
   *
   * @param entry what is known of it, to be noted again as it is sent
   * @param seen the numbers that Kafka has had of it, or null if that is not known
   */
  public record Identity(Entry entry, @Nullable NumberSet seen) {}

  private final FileRegistry ledger;
  private final RecordSender delivery;
  private final boolean follows;

  /** The sources that have been given out since the time that the seen numbers may date from. */
  private final Set<Long> given = new HashSet<>();

  private long sinceNanos = System.nanoTime();

  /**
   * @param follows whether the files will be read on as they grow
   */
  public SourceResolver(FileRegistry ledger, RecordSender delivery, boolean follows) {
    this.ledger = ledger;
    this.delivery = delivery;
    this.follows = follows;
  }

  /**
   * Finds out whose the file's events are.
   *
   * @param newId for a new source. It should be the same when the attempt is repeated
   * @param isAnother tells the sources that are known to be other files'
   */
  public Identity identify(LogFile file, long firstLine, long newId, LongPredicate isAnother)
      throws IOException {
    Source source = file.source();
    long log = SourceIds.byName(source, firstLine);
    // The agent meets too many containers to have Kafka read for each.
    boolean verifies = !(follows && SourceIds.inContainer(source));
    Notes notes = find(source.stream(), log, Transport.NO_PARTITION, !follows);
    List<Entry> relevant =
        notes.entries().stream()
            .filter(entry -> entry.file() != null)
            .filter(entry -> entry.source() == log || isFromSamePlace(file, sent(entry)))
            .toList();
    Fingerprinter matches =
        LogFile.compare(
            file.content(), source, relevant.stream().map(e -> sent(e).fingerprint()).toList());
    for (Entry entry : likeliestFirst(relevant, matches, file.stamp())) {
      Match match = matches.matchOf(sent(entry).fingerprint());
      if (!isAnother.test(entry.source()) && mayBe(file, sent(entry), match)) {
        NumberSet seen = verifies ? seenOf(entry, notes) : null;
        if (!verifies || hasNoOtherEvents(file, entry, match, seen)) {
          return give(entry, seen);
        }
      }
    }
    Entry named = entryByName(source.stream(), log, notes);
    if (!isAnother.test(log)
        && !isClaimed(log, notes, matches)
        && (!verifies || mayTakeIdByName(file, named, notes))) {
      return give(named, notes.seen());
    }
    Entry fresh = newEntry(source.stream(), log, unusedId(log, newId, notes));
    // Only to count: the note of an earlier attempt may have been lost.
    return give(fresh, follows ? null : seenOf(fresh, notes));
  }

  /** For a file that no other can be mistaken for, or that 0.1.0 has begun to follow. */
  public Identity identifyByName(Source unnamed, long firstLine) {
    long log = SourceIds.byName(unnamed, firstLine);
    Notes notes = find(unnamed.stream(), log, Transport.NO_PARTITION, !follows);
    Identity identity = give(entryByName(unnamed.stream(), log, notes), notes.seen());
    ledger.note(identity.entry());
    return identity;
  }

  /** For what cannot have been sent before. */
  public Identity newRun(StreamId stream) {
    long id = new SecureRandom().nextLong();
    return give(newEntry(stream, id, id), new NumberSet());
  }

  private static List<Entry> likeliestFirst(
      List<Entry> entries, Fingerprinter matches, FileStamp stamp) {
    return entries.stream()
        .sorted(
            comparing((Entry entry) -> matches.matchOf(sent(entry).fingerprint()))
                .thenComparing(entry -> sent(entry).stamp().modified() != stamp.modified())
                .thenComparing(entry -> -sent(entry).fingerprint().lines())
                .thenComparing(entry -> -sent(entry).stamp().modified()))
        .toList();
  }

  private static boolean isFromSamePlace(LogFile file, SentFile earlier) {
    return file.namesOrigin() || file.stamp().isBeside(earlier.stamp());
  }

  /** Whether the note speaks for it. */
  private boolean mayBe(LogFile file, SentFile earlier, Match match) {
    if (!isFromSamePlace(file, earlier)) {
      return false;
    }
    boolean isUnique = earlier.hasTimes() || SourceIds.isOfOneRun(file.source());
    return switch (match) {
      case DIFFERS -> false;
      case SHORTER -> isUnique && !follows && !file.stamp().replaces(earlier.stamp());
      case BEGINS_WITH ->
          file.stamp().continues(earlier.stamp(), isUnique, () -> isInSibling(file, earlier));
    };
  }

  private static boolean isInSibling(LogFile file, SentFile earlier) {
    for (LogFile.Sibling sibling : file.siblings().get()) {
      try {
        if (sibling.stamp().modified() >= earlier.stamp().modified()
            && earlier.fingerprint().lines() > 0
            && sibling.content().beginsWith(file.source(), earlier.fingerprint())) {
          return true;
        }
      } catch (IOException unreadable) {
        return true; // It may be, and storing twice beats losing.
      }
    }
    return false;
  }

  /** Whether all that the source has is this file's, also beyond what the note covers. */
  private boolean hasNoOtherEvents(LogFile file, Entry entry, Match match, @Nullable NumberSet seen)
      throws IOException {
    SentFile earlier = sent(entry);
    if (seen == null) {
      return match == Match.BEGINS_WITH && file.stamp().equals(earlier.stamp());
    }
    StoredCopy stored = new StoredCopy(ledger, file, entry, seen);
    return match == Match.SHORTER
        ? stored.hasAllOfFile()
        : stored.isContinuedByFile(earlier.events(), !follows);
  }

  /**
   * Whether a noted file has the id by name. 0.1.0 gave that id to all files that begin alike, and
   * noted no directory. So of equal files the first to come has it, and different ones may share
   * it.
   */
  private static boolean isClaimed(long log, Notes notes, Fingerprinter matches) {
    boolean isShared = notes.entries().stream().anyMatch(entry -> entry.file() == null);
    return notesWithIdByName(log, notes)
        .anyMatch(
            entry -> !isShared || matches.matchOf(sent(entry).fingerprint()) == Match.BEGINS_WITH);
  }

  private static Stream<Entry> notesWithIdByName(long log, Notes notes) {
    return notes.entries().stream().filter(entry -> entry.file() != null && entry.source() == log);
  }

  /** Only a container's first file takes it anew, so that all who read that agree without notes. */
  private boolean mayTakeIdByName(LogFile file, Entry named, Notes notes) throws IOException {
    NumberSet seen = seenOf(named, notes);
    boolean mayBeOlder = !follows && notesWithIdByName(named.log(), notes).findAny().isEmpty();
    if (seen == null) {
      return false;
    }
    return seen.isEmpty()
        ? SourceIds.isOfOneRun(file.source())
        : new StoredCopy(ledger, file, named, seen).isContinuedByFile(0, mayBeOlder);
  }

  private static long unusedId(long log, long newId, Notes notes) {
    Set<Long> taken = notes.entries().stream().map(Entry::source).collect(toSet());
    long id = SourceIds.hash(log + "\n" + newId);
    while (taken.contains(id)) {
      id++;
    }
    return id;
  }

  private @Nullable NumberSet seenOf(Entry entry, Notes notes) {
    return entry.source() == entry.log() && !follows
        ? notes.seen()
        : find(entry.stream(), entry.source(), entry.partition(), true).seen();
  }

  private Notes find(StreamId stream, long id, int partition, boolean withSeen) {
    if (withSeen && given.contains(id)) {
      delivery.awaitSent();
      given.clear();
      sinceNanos = System.nanoTime();
    }
    Duration age = Duration.ofNanos(System.nanoTime() - sinceNanos);
    return ledger.find(stream, id, delivery.route(stream, partition), withSeen ? age : null);
  }

  private Identity give(Entry entry, @Nullable NumberSet seen) {
    given.add(entry.source());
    return new Identity(entry.on(delivery.route(entry.stream(), entry.partition())), seen);
  }

  /** That is the note without a fingerprint, if there is one. */
  private static Entry entryByName(StreamId stream, long log, Notes notes) {
    return notes.entries().stream()
        .filter(entry -> entry.file() == null)
        .findAny()
        .orElse(newEntry(stream, log, log));
  }

  private static Entry newEntry(StreamId stream, long log, long source) {
    return new Entry(stream, log, source, Transport.NO_PARTITION, List.of(), null);
  }

  private static SentFile sent(Entry entry) {
    return requireNonNull(entry.file());
  }
}
