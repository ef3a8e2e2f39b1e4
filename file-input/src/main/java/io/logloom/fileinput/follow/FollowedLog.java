package io.logloom.fileinput.follow;

import io.logloom.client.LogloomException;
import io.logloom.fileinput.ContentType;
import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.SourceResolver;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.FileStamp.Stage;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.NumberedLines;
import io.logloom.fileinput.text.TextReader;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One log: a live file and its rotated copies.
 *
 * <p>A program may print the same text after each rotation. So a new generation that appears under
 * the live name is marked <em>distinct</em>, and never continues an earlier one's source.
 */
final class FollowedLog {
  /** How long to wait before reading a file that may be an unfinished copy. */
  private static final Duration COPYING = Duration.ofSeconds(2);

  /** A newly found file that is older than this is sent as imported, and raises no alerts. */
  private static final Duration STALE = Duration.ofHours(1);

  /** The saved form. */
  record State(
      Path path, long lastId, LogSources.State sources, List<LogGeneration.State> generations) {
    static State empty(Path path) {
      return new State(path, 0, LogSources.State.EMPTY, List.of());
    }
  }

  private interface Match {
    boolean test(LogGeneration generation, ListedFile file) throws IOException;
  }

  private final Path path;
  private final WatchedPath watch;
  private final Source source;
  private final LogContent text;
  private final LogSources sources;

  /** Null unless the log is a container's. */
  private final @Nullable LogPlacement placement;

  private final OpenFileBudget budget;
  private final List<LogGeneration> generations = new ArrayList<>();
  private Map<String, Instant> waitingSince = Map.of();
  private long lastId;
  private boolean changed;
  private boolean mustSave;
  private boolean mayRepeatContent;
  private boolean hasInvalidBytes;
  private @Nullable Boolean isOnlyForItsJob;
  private boolean isIgnored;

  FollowedLog(
      State saved,
      WatchedPath watch,
      String host,
      FileRegistry registry,
      Function<ContainerPath, FollowedContainer> containers,
      OpenFileBudget budget,
      Instant now) {
    this.path = saved.path();
    this.watch = watch;
    this.source = watch.settings().names().sourceOf(path.toString(), host);
    this.text = new LogContent(source, watch.settings());
    this.sources = new LogSources(saved.sources(), text, registry);
    this.placement =
        ContainerPath.of(path.toString())
            .map(file -> new LogPlacement(file, containers.apply(file), text, host))
            .orElse(null);
    this.budget = budget;
    this.lastId = saved.lastId();
    saved.generations().forEach(state -> generations.add(new LogGeneration(state, budget, now)));
  }

  WatchedPath watch() {
    return watch;
  }

  /**
   * Matches the log's files to its generations, and starts a generation for each new file.
   *
   * @param isBacklog whether new files existed before the agent was told to follow them
   */
  void locate(List<ListedFile> files, boolean isBacklog, Instant now, Consumer<String> problems)
      throws IOException {
    sources.setFiles(files);
    if (placement != null && isOnlyForItsJob == null && !files.isEmpty()) {
      isOnlyForItsJob = watch.isOnlyForItsJob(files.get(0));
    }
    List<ListedFile> unclaimed = new ArrayList<>(files);
    unclaimed.removeIf(file -> file.size() == 0);
    for (LogGeneration generation : generations) {
      generation.markUnlocated();
      String key = generation.state().seen().key();
      if (files.stream().anyMatch(file -> file.size() == 0 && file.key().equals(key))) {
        generation.abandonFile();
        mustSave = true;
      }
    }
    claim(unclaimed, (generation, file) -> generation.isStillAt(file, text, now), problems);
    claim(unclaimed, (generation, file) -> moves(generation, file, false, now), problems);
    claim(unclaimed, (generation, file) -> moves(generation, file, true, now), problems);

    unclaimed.sort(Comparator.comparing(ListedFile::modified));
    boolean isFirstSight = lastId == 0;
    Map<String, Instant> waiting = new HashMap<>();
    for (ListedFile file : unclaimed) {
      // Copying a large file takes long, so the wait restarts whenever the copy grows.
      boolean mayBeWritten =
          file.stage() == Stage.ROTATED && files.stream().noneMatch(this::isLive);
      String key = mayBeWritten ? file.key() : file.key() + file.size();
      Instant since = waitingSince.getOrDefault(key, now);
      try (OpenFile content = OpenFile.open(file)) {
        if (!isFirstSight
            && mayBeACopy(file, content)
            && !LogGeneration.isOlder(since, COPYING, now)) {
          waiting.put(key, since);
        } else {
          adopt(file, content, !isFirstSight && isLive(file), isBacklog, now);
        }
      } catch (IOException e) {
        waiting.put(key, since);
        report(file.path(), e, problems);
      }
    }
    waitingSince = waiting;
    dropDeleted(now, problems);
  }

  private void dropDeleted(Instant now, Consumer<String> problems) throws IOException {
    for (LogGeneration generation : List.copyOf(generations)) {
      if (generation.isGone(now)) {
        if (generation.lostBytes() > 0) {
          problems.accept(
              "%s was removed with up to %d bytes unsent; raise the open-file limit, so that it can be kept open"
                  .formatted(path, generation.lostBytes()));
        }
        generation.close();
        changed = generations.remove(generation);
        mayRepeatContent |= !generation.hasTimes() && !SourceIds.inContainer(source);
        sources.forget(generation);
      }
    }
  }

  private void claim(List<ListedFile> unclaimed, Match match, Consumer<String> problems) {
    for (LogGeneration generation : generations) {
      for (int i = 0; i < unclaimed.size() && !generation.isFound(); i++) {
        try {
          if (match.test(generation, unclaimed.get(i))) {
            unclaimed.remove(i);
          }
        } catch (IOException e) {
          // The file may belong to a known generation, so it must not be treated as new.
          report(unclaimed.remove(i--).path(), e, problems);
        }
      }
    }
  }

  /**
   * A generation moves to the live name only if it has times. An editor that saves the file causes
   * such a move, but a restarted program may just print the same text again.
   */
  private boolean moves(LogGeneration generation, ListedFile file, boolean older, Instant now)
      throws IOException {
    boolean mayMove = !isLive(file) || (!older && generation.hasTimes());
    boolean moved = mayMove && generation.movesTo(file, older, text, now);
    changed |= moved;
    return moved;
  }

  private boolean isLive(ListedFile file) {
    return file.path().equals(path);
  }

  private boolean mayBeACopy(ListedFile file, OpenFile content) throws IOException {
    for (LogGeneration generation : isLive(file) ? List.<LogGeneration>of() : generations) {
      if (content.isCompressed() || generation.state().head().isIn(content)) {
        return true;
      }
    }
    return false;
  }

  private void adopt(
      ListedFile file, OpenFile content, boolean distinct, boolean isBacklog, Instant now)
      throws IOException {
    byte[] start = content.bytesAt(0, ContentSample.MAX_BYTES);
    if (start.length == 0 || (isOnlyForItsJob() && !ContentType.isText(start))) {
      return;
    } else if (!ContentType.isText(start)) {
      throw new IOException("it is not text");
    }
    long size = content.isCompressed() ? Long.MAX_VALUE : file.size();
    long backlog = isBacklog || LogGeneration.isOlder(file.modified(), STALE, now) ? size : 0;
    LogGeneration.State state = LogGeneration.State.first(++lastId, distinct, file, start, backlog);
    LogGeneration generation = new LogGeneration(state, budget, now);
    generations.add(generation);
    mustSave = true;
    generation.isStillAt(file, text, now);
  }

  /** Sends some of what is new, oldest first. Returns whether more is waiting. */
  boolean read(
      RecordSender sender,
      SourceResolver resolver,
      DirectoryMarkers markers,
      byte[] chunk,
      Instant now,
      Consumer<String> problems) {
    LogGeneration.Readers readers =
        new LogGeneration.Readers() {
          @Override
          public TextReader open(LogGeneration generation, OpenFile content, Instant modified)
              throws IOException {
            return readerOf(generation, content, modified, sender, resolver);
          }

          @Override
          public DirectoryMarkers.Shipped shipped(ListedFile file, OpenFile content)
              throws IOException {
            MarkerRights rights =
                placement == null ? MarkerRights.UNPLACED : placement.markerRights(sender, now);
            return markers.of(path, file, content, rights, now);
          }

          @Override
          public void haveRead(TextReader reader) {
            if (reader.invalidLines() > 0 && !hasInvalidBytes) {
              hasInvalidBytes = true;
              watch.warn(path + ": invalid bytes were replaced; give the file's --encoding");
            }
          }
        };
    boolean more = false;
    for (LogGeneration generation : generations) {
      try {
        if (!maySend(generation, sender, now, problems)) {
          continue;
        }
        more |= generation.read(readers, sender, chunk, now);
        mustSave |= generation.hasOpenedEvents();
        sources.registerIfDue(generation, now);
      } catch (IOException e) {
        report(path, e, problems);
      }
    }
    return more;
  }

  /** A file that only has to wait stays open, since YARN may delete it meanwhile. */
  private boolean maySend(
      LogGeneration generation, RecordSender sender, Instant now, Consumer<String> problems)
      throws IOException {
    Optional<String> denial;
    try {
      if (placement != null && !placement.place(generation, sender, now)) {
        return false;
      }
      denial = Optional.empty();
    } catch (LogloomException e) {
      denial = Optional.of("Jobs' logs are waiting: " + e.getMessage());
      if (e.exitStatus() != LogloomException.BAD_INPUT) {
        denial.ifPresent(problems);
        return false;
      }
    }
    PlacedFile placed = generation.state().source().placed();
    isIgnored = denial.isEmpty() && placed == null && isOnlyForItsJob();
    if (denial.isEmpty() && !isIgnored) {
      denial = sender.denialOf(placed == null ? source.stream() : placed.stream());
    }
    denial.ifPresent(problems);
    if (denial.isPresent() || isIgnored) {
      generation.close(); // Otherwise a deleted file would keep its disk space.
      return false;
    }
    return true;
  }

  private boolean isOnlyForItsJob() {
    return Boolean.TRUE.equals(isOnlyForItsJob);
  }

  private TextReader readerOf(
      LogGeneration generation,
      OpenFile content,
      Instant modified,
      RecordSender sender,
      SourceResolver resolver)
      throws IOException {
    LogGeneration.State state = generation.state();
    PlacedFile placed = state.source().placed();
    Source unnamed = placed == null || placement == null ? source : placement.sourceOf(placed);
    boolean isBacklog = state.progress().backlog() > 0;
    ResumePoint resumePoint = state.progress().resumePoint();
    FileOutput output =
        new FileOutput(
            unnamed.with(Attributes.IMPORTED, isBacklog ? "true" : null),
            sender,
            firstLine -> {
              SourceChoice before = generation.state().source();
              FileRegistry.Entry entry =
                  placed == null
                      ? sources.of(generation, content, firstLine, resolver, sender)
                      : sources.ofPlaced(generation, unnamed, firstLine);
              mustSave |= !generation.state().source().equals(before);
              return entry;
            },
            resumePoint,
            state.open(),
            stretch -> sources.ownStretch(stretch, state));
    TextReader reader = new TextReader(output, watch.settings(), resumePoint, () -> modified);
    if (placed != null && placement != null) {
      reader.numberBy(
          new NumberedLines(output, placement.storedLines(generation, content), Long.MIN_VALUE));
    }
    if (!isBacklog) {
      reader.setLive();
    }
    return reader;
  }

  /** Called when Kafka has acknowledged all that was read. */
  void acknowledge() {
    for (LogGeneration generation : generations) {
      changed |= generation.acknowledge();
    }
  }

  void rollBack() {
    generations.forEach(LogGeneration::rollBack);
  }

  /**
   * @param all also save changes whose loss would only cause a resend
   */
  void save(PositionStore positions, boolean all) throws IOException {
    if (mustSave || (all && changed)) {
      List<LogGeneration.State> states = generations.stream().map(LogGeneration::state).toList();
      positions.save(new State(path, lastId, sources.state(states), states));
      mustSave = false;
      changed = false;
    }
  }

  boolean isEmpty() {
    return generations.isEmpty();
  }

  /** Whether a new file of this name could have the same text as a deleted one. */
  boolean mayRepeatContent() {
    return mayRepeatContent;
  }

  /** Whether a running container may write a file of this name again, as after YARN's upload. */
  boolean mayReturn() {
    return placement != null && placement.isOfRunningJob();
  }

  Optional<FollowedContainer> container() {
    return Optional.ofNullable(placement).map(LogPlacement::container);
  }

  long unsentBytes() {
    return isIgnored ? 0 : generations.stream().mapToLong(LogGeneration::unsentBytes).sum();
  }

  void close() throws IOException {
    for (LogGeneration generation : generations) {
      generation.close();
    }
  }

  /** A file that has just been renamed or deleted is no problem. */
  private static void report(Path file, IOException failure, Consumer<String> problems) {
    if (!(failure instanceof NoSuchFileException)) {
      problems.accept("Cannot follow " + file + ": " + FileIo.reason(failure));
    }
  }
}
