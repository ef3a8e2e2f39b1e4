package io.logloom.fileinput.identify;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.FileRegistry.Entry;
import io.logloom.fileinput.registry.Fingerprint.Match;
import io.logloom.fileinput.registry.SentFile;
import io.logloom.fileinput.send.Fingerprinter;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The registry's entries for one name id, compared with the file that is about to be sent. */
final class EarlierFiles {
  private final LogFile file;
  private final long nameId;
  private final List<Entry> entries;

  /** The entries with a fingerprint that are from the file's place, or that have the name id. */
  private final List<Entry> candidates;

  private final Fingerprinter matches;

  /** Reads as much of the file as the comparison needs. */
  EarlierFiles(LogFile file, long nameId, List<Entry> entries) throws IOException {
    this.file = file;
    this.nameId = nameId;
    this.entries = entries;
    candidates =
        entries.stream()
            .filter(entry -> entry.file() != null)
            .filter(entry -> entry.source() == nameId || isFromSamePlace(sent(entry)))
            .toList();
    matches =
        LogFile.compare(
            file.content(),
            file.source(),
            candidates.stream().map(e -> sent(e).fingerprint()).toList());
  }

  /** By how well the content matches; then an unchanged file, the longest, and the newest. */
  List<Entry> likeliestFirst() {
    return candidates.stream()
        .sorted(
            comparing(this::matchOf)
                .thenComparing(entry -> sent(entry).stamp().modified() != file.stamp().modified())
                .thenComparing(entry -> -sent(entry).fingerprint().lines())
                .thenComparing(entry -> -sent(entry).stamp().modified()))
        .toList();
  }

  Match matchOf(Entry entry) {
    return matches.matchOf(sent(entry).fingerprint());
  }

  /**
   * Whether the file may be the entry's, judging by fingerprint and stamp alone.
   *
   * @param mayBeOlder whether to accept an older, shorter copy of the entry's file
   */
  boolean mayBeSameFile(Entry entry, boolean mayBeOlder) {
    SentFile earlier = sent(entry);
    if (!isFromSamePlace(earlier)) {
      return false;
    }
    boolean isUnique = earlier.hasTimes() || SourceIds.isOfOneRun(file.source());
    return switch (matchOf(entry)) {
      case DIFFERS -> false;
      case SHORTER -> isUnique && mayBeOlder && !file.stamp().replaces(earlier.stamp());
      case BEGINS_WITH ->
          file.stamp().continues(earlier.stamp(), isUnique, () -> isInSibling(earlier));
    };
  }

  /** Whether a file with a fingerprint has the name id as its source id. */
  boolean isNameIdUsed() {
    return usersOfNameId().findAny().isPresent();
  }

  /**
   * Whether the name id belongs to another file. Version 0.1.0, whose entries have no fingerprint,
   * gave that id to all files that begin alike. Different files may then go on sharing it, but of
   * files with equal content only the first may have it.
   */
  boolean isNameIdTaken() {
    boolean isShared = entries.stream().anyMatch(entry -> entry.file() == null);
    return usersOfNameId().anyMatch(entry -> !isShared || matchOf(entry) == Match.BEGINS_WITH);
  }

  /** A source id that no entry has. The same seed gives the same id until that is registered. */
  long unusedId(long seed) {
    Set<Long> taken = entries.stream().map(Entry::source).collect(toSet());
    long id = SourceIds.hash(nameId + "\n" + seed);
    while (taken.contains(id)) {
      id++;
    }
    return id;
  }

  private Stream<Entry> usersOfNameId() {
    return candidates.stream().filter(entry -> entry.source() == nameId);
  }

  private boolean isFromSamePlace(SentFile earlier) {
    return file.namesOrigin() || file.stamp().isBeside(earlier.stamp());
  }

  /** Whether the earlier content is now in another file of the log, as after a rotation. */
  private boolean isInSibling(SentFile earlier) {
    for (LogFile.Sibling sibling : file.siblings().get()) {
      try {
        if (sibling.stamp().modified() >= earlier.stamp().modified()
            && earlier.fingerprint().lines() > 0
            && sibling.content().beginsWith(file.source(), earlier.fingerprint())) {
          return true;
        }
      } catch (IOException unreadable) {
        return true; // In doubt, storing events twice is better than losing them.
      }
    }
    return false;
  }

  static SentFile sent(Entry entry) {
    return requireNonNull(entry.file());
  }
}
