package io.logloom.fileinput.follow;

import static java.util.Objects.requireNonNull;

import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.LogFile;
import io.logloom.fileinput.identify.SourceResolver;
import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.SentFile;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.parsers.EventNumbers;
import io.logloom.record.Source;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Chooses the sources of a log's generations, and registers them so that an import finds them. */
final class LogSources {
  private static final int MAX_EARLIER = 64;

  /** Registering writes to ZooKeeper. An outdated entry only costs an import a search. */
  private static final Duration REGISTERED_EVERY = Duration.ofMinutes(10);

  /**
   * The saved form.
   *
   * @param earlier the log's latest source ids
   * @param owners from format version 1: for a stretch of numbers, the generation that had it first
   */
  record State(List<Long> earlier, Map<Long, Long> owners) {
    static final State EMPTY = new State(List.of(), Map.of());
  }

  private record Registration(ListedFile lastFile, long lines, Instant time) {}

  private final LogContent text;
  private final FileRegistry registry;
  private final List<Long> earlier;
  private final Map<Long, Long> owners;
  private final Map<LogGeneration, Registration> registrations = new HashMap<>();
  private List<ListedFile> files = List.of();

  LogSources(State saved, LogContent text, FileRegistry registry) {
    this.text = text;
    this.registry = registry;
    earlier = new ArrayList<>(saved.earlier());
    owners = saved.owners();
  }

  void setFiles(List<ListedFile> listed) {
    files = listed;
  }

  /** The generation's source, which the first call decides. */
  FileRegistry.Entry of(
      LogGeneration generation,
      OpenFile content,
      long firstLine,
      SourceResolver resolver,
      RecordSender sender)
      throws IOException {
    Source source = text.source();
    SourceChoice choice = generation.state().source();
    if (choice.isDecided()) {
      int partition = sender.route(source.stream(), choice.partition());
      return choice.entryOf(source.stream()).on(partition);
    }
    FileRegistry.Entry entry =
        choice.isByName()
            ? resolver.identifyByName(source, firstLine).entry()
            : identify(generation, content, firstLine, resolver);
    long nameId = choice.isByName() ? SourceChoice.BY_NAME : entry.nameId();
    generation.setSource(new SourceChoice(nameId, entry.source(), entry.partition(), null));
    remember(entry.source());
    return entry;
  }

  /**
   * The source of a placed generation. It is decided again while the first line grows, since the
   * other routes know only the whole line.
   */
  FileRegistry.Entry ofPlaced(LogGeneration generation, Source unnamed, long firstLine) {
    SourceChoice choice = generation.state().source();
    PlacedFile placed = requireNonNull(choice.placed());
    long byName = PlacedFile.idByName(unnamed, firstLine);
    boolean isAtStart = generation.state().progress().resumePoint().numbering().events() == 0;
    if (isAtStart && byName != choice.nameId()) {
      long id = earlier.contains(byName) ? PlacedFile.otherId(byName, choice.id()) : byName;
      choice = new SourceChoice(byName, id, placed.partition(), placed);
      generation.setSource(choice);
      remember(byName);
    }
    return placed.entryOf(choice.id());
  }

  private void remember(long id) {
    earlier.add(id);
    if (earlier.size() > MAX_EARLIER) {
      earlier.remove(0);
    }
  }

  private FileRegistry.Entry identify(
      LogGeneration generation, OpenFile content, long firstLine, SourceResolver resolver)
      throws IOException {
    LogGeneration.State state = generation.state();
    ListedFile lastFile = requireNonNull(generation.lastFile());
    Supplier<List<LogFile.Sibling>> siblings = () -> siblings(lastFile);
    // A copy in another directory is never continued, since the two may go on differently.
    LogFile file =
        new LogFile(text.source(), text.isOfOneRun(), lastFile.stamp(), text.of(content), siblings);
    long byName = SourceIds.byName(text.source(), firstLine);
    LongPredicate isAnother =
        state.distinct()
            ? id -> earlier.contains(id) || id == byName
            : id -> earlier.contains(id) && text.isOfOneRun();
    return resolver.identify(file, firstLine, state.source().id(), isAnother).entry();
  }

  private List<LogFile.Sibling> siblings(ListedFile lastFile) {
    return files.stream()
        .filter(file -> !file.path().equals(lastFile.path()))
        .map(file -> new LogFile.Sibling(file.stamp(), text.of(file)))
        .toList();
  }

  /** Registers the generation when it is new, after a rotation, and now and then as it grows. */
  void registerIfDue(LogGeneration generation, Instant now) {
    SourceChoice choice = generation.state().source();
    ListedFile lastFile = generation.lastFile();
    // Containers are too many to register, and their first files are found by name id.
    boolean needsNone =
        choice.isByName() || choice.placed() != null || (text.isOfOneRun() && choice.isNameId());
    if (lastFile == null || !choice.isDecided() || needsNone) {
      return;
    }
    ResumePoint read = generation.resumePoint();
    Registration last = registrations.get(generation);
    if (last != null
        && last.lastFile().key().equals(lastFile.key())
        && (last.lines() == read.fingerprint().lines()
            || !LogGeneration.isOlder(last.time(), REGISTERED_EVERY, now))
        && last.lastFile().stage() == lastFile.stage()) {
      return;
    }
    SentFile file = read.numbering().sent(read.fingerprint(), lastFile.stamp());
    registry.register(choice.entryOf(text.source().stream()).with(List.of(), file));
    registrations.put(generation, new Registration(lastFile, read.fingerprint().lines(), now));
  }

  void forget(LogGeneration generation) {
    registrations.remove(generation);
  }

  /** 0.1.0 gave a log's generations one source, and told distinct ones apart by their numbers. */
  long ownStretch(long stretch, LogGeneration.State generation) {
    return generation.source().isByName()
            && generation.distinct()
            && owners.getOrDefault(stretch, Long.MAX_VALUE) < generation.id()
        ? EventNumbers.salted(stretch, generation.id())
        : stretch;
  }

  State state(List<LogGeneration.State> generations) {
    boolean needsOwners = generations.stream().anyMatch(it -> it.source().isByName());
    return new State(earlier, needsOwners ? owners : Map.of());
  }
}
