package io.logloom.fileinput.identify;

import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.FileRegistry.Entry;
import io.logloom.fileinput.registry.FileRegistry.Lookup;
import io.logloom.fileinput.registry.Fingerprint.Match;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.registry.SentFile;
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
import org.jspecify.annotations.Nullable;

/**
 * Decides which source id a file is sent under. Savers drop an event whose source and number they
 * have seen, so wrongly reusing an id loses events, while a needless new id only stores them twice.
 * A file in doubt therefore gets a new id. The choices, in order:
 *
 * <ol>
 *   <li>The id of a registered file from the same place, if this file begins with all its content.
 *   <li>The {@linkplain SourceIds#byName name id}, if the events under it are this file's.
 *   <li>A new id.
 * </ol>
 *
 * <p>Use one resolver for one import, or for one round of the agent.
 */
public final class SourceResolver {
  /**
   * A file's source.
   *
   * @param entry the caller registers it, with the file's fingerprint, as the file is sent
   * @param seen the source's event numbers that Kafka has received, or null if unknown
   */
  public record Identity(Entry entry, @Nullable NumberSet seen) {}

  private final FileRegistry registry;
  private final RecordSender sender;
  private final boolean follows;

  /** The master may report seen numbers that were true at this time, or later. */
  private long sinceNanos = System.nanoTime();

  /** The source ids assigned since then. Such a report would miss their latest events. */
  private final Set<Long> assigned = new HashSet<>();

  /**
   * @param follows true for the agent, which keeps reading the files; false for an import
   */
  public SourceResolver(FileRegistry registry, RecordSender sender, boolean follows) {
    this.registry = registry;
    this.sender = sender;
    this.follows = follows;
  }

  /**
   * Chooses the file's source.
   *
   * @param firstLine the digest of the file's first line
   * @param seed from which a new id is made; a repeated attempt should pass the same
   * @param isAnother true for source ids that the caller knows to be other files'
   */
  public Identity identify(LogFile file, long firstLine, long seed, LongPredicate isAnother)
      throws IOException {
    StreamId stream = file.source().stream();
    long nameId = SourceIds.byName(file.source(), firstLine);
    Lookup lookup = find(stream, nameId, Transport.NO_PARTITION, /* withSeen= */ !follows);
    EarlierFiles earlier = new EarlierFiles(file, nameId, lookup.entries());
    // A check makes the master read Kafka, and the agent meets too many containers for that.
    boolean unchecked = follows && SourceIds.inContainer(file.source());

    for (Entry entry : earlier.likeliestFirst()) {
      if (!isAnother.test(entry.source())
          && earlier.mayBeSameFile(entry, /* mayBeOlder= */ !follows)) {
        NumberSet seen = unchecked ? null : seenOf(entry, lookup);
        if (unchecked || agreesWithStored(file, entry, earlier.matchOf(entry), seen)) {
          return assign(entry, seen);
        }
      }
    }

    Entry named = entryByName(stream, nameId, lookup);
    if (!isAnother.test(nameId)
        && !earlier.isNameIdTaken()
        && (unchecked || mayUseNameId(file, named, seenOf(named, lookup), earlier))) {
      return assign(named, lookup.seen());
    }

    Entry fresh = newEntry(stream, nameId, earlier.unusedId(seed));
    // An import counts its new events, and an earlier attempt may have used this id.
    return assign(fresh, follows ? null : seenOf(fresh, lookup));
  }

  /** Uses the name id: for a file whose name is unique, or that 0.1.0 began to follow. */
  public Identity identifyByName(Source unnamed, long firstLine) {
    long nameId = SourceIds.byName(unnamed, firstLine);
    Lookup lookup =
        find(unnamed.stream(), nameId, Transport.NO_PARTITION, /* withSeen= */ !follows);
    Identity identity = assign(entryByName(unnamed.stream(), nameId, lookup), lookup.seen());
    registry.register(identity.entry());
    return identity;
  }

  /** Uses a random id: for input that cannot have been sent before, such as a pipe. */
  public Identity newRun(StreamId stream) {
    long id = new SecureRandom().nextLong();
    return assign(newEntry(stream, id, id), new NumberSet());
  }

  /** The numbers that Kafka has of a source that is about to be sent, or null if unknown. */
  public @Nullable NumberSet seenOf(Entry entry) {
    NumberSet seen =
        find(entry.stream(), entry.source(), entry.partition(), /* withSeen= */ true).seen();
    assigned.add(entry.source());
    return seen;
  }

  /** Checks the stored events too, since a source may have more than its fingerprint covers. */
  private boolean agreesWithStored(LogFile file, Entry entry, Match match, @Nullable NumberSet seen)
      throws IOException {
    SentFile earlier = EarlierFiles.sent(entry);
    if (seen == null) {
      // The master cannot tell, so only an unchanged file is safe.
      return match == Match.BEGINS_WITH && file.stamp().equals(earlier.stamp());
    }
    StoredCopy stored = new StoredCopy(registry, file, entry, seen);
    return match == Match.SHORTER
        ? stored.hasAllOfFile()
        : stored.isContinuedByFile(earlier.events(), /* mayBeOlder= */ !follows);
  }

  private boolean mayUseNameId(
      LogFile file, Entry named, @Nullable NumberSet seen, EarlierFiles earlier)
      throws IOException {
    if (seen == null) {
      return false;
    } else if (seen.isEmpty()) {
      // Only a container's or job's file starts a name id. All its readers then agree on the id
      // without a registry entry.
      return SourceIds.isOfOneRun(file.source());
    }
    boolean mayBeOlder = !follows && !earlier.isNameIdUsed();
    return new StoredCopy(registry, file, named, seen).isContinuedByFile(0, mayBeOlder);
  }

  /** An import's first lookup already has the seen numbers of the name id. */
  private @Nullable NumberSet seenOf(Entry entry, Lookup lookup) {
    return entry.source() == entry.nameId() && !follows
        ? lookup.seen()
        : find(entry.stream(), entry.source(), entry.partition(), /* withSeen= */ true).seen();
  }

  private Lookup find(StreamId stream, long id, int partition, boolean withSeen) {
    if (withSeen && assigned.contains(id)) {
      sender.awaitSent();
      assigned.clear();
      sinceNanos = System.nanoTime();
    }
    Duration age = Duration.ofNanos(System.nanoTime() - sinceNanos);
    return registry.find(stream, id, sender.route(stream, partition), withSeen ? age : null);
  }

  private Identity assign(Entry entry, @Nullable NumberSet seen) {
    assigned.add(entry.source());
    return new Identity(entry.on(sender.route(entry.stream(), entry.partition())), seen);
  }

  /** The entry without a fingerprint, or else a new entry with the name id. */
  private static Entry entryByName(StreamId stream, long nameId, Lookup lookup) {
    return lookup.entries().stream()
        .filter(entry -> entry.file() == null)
        .findAny()
        .orElse(newEntry(stream, nameId, nameId));
  }

  private static Entry newEntry(StreamId stream, long nameId, long source) {
    return new Entry(stream, nameId, source, Transport.NO_PARTITION, List.of(), null);
  }
}
