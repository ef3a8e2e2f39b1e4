package io.logloom.fileinput.importing;

import static java.util.Objects.requireNonNull;

import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.SourceIds;
import io.logloom.fileinput.identify.LogFile;
import io.logloom.fileinput.identify.SourceResolver;
import io.logloom.fileinput.identify.SourceResolver.Identity;
import io.logloom.fileinput.job.ContainerFile;
import io.logloom.fileinput.job.ContainerLogs;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.FileOwner;
import io.logloom.fileinput.job.PlacedContainer;
import io.logloom.fileinput.job.SideFiles;
import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.fileinput.registry.FileStamp;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.TextReader;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Sends the logs in one input, which may hold many, and counts their events. */
final class ImportOutput {
  /** Sending a larger file may be interrupted, so its registry entry is flushed first. */
  private static final long LARGE_BYTES = 1 << 20;

  /** Makes events of one log's content. */
  interface Parser {
    void parse(InputStream content, FileOutput output) throws IOException;
  }

  private final FileSettings settings;
  private final RecordSender sender;
  private final FileRegistry registry;
  private final SourceResolver resolver;
  private final JobImport jobs;
  private final IOFunction<InputStream, InputStream> decoding;
  private final SortedSet<StreamId> streams = new TreeSet<>();
  private final List<String> warnings = new ArrayList<>();
  private long events;
  private long newEvents;
  private boolean isUncertain;
  private long coveredEvents;
  private long untimedEvents;
  private long invalidLines;
  private long nonJsonLines;

  /**
   * @param decoding decompresses and decodes an input's bytes
   */
  ImportOutput(
      FileSettings settings,
      RecordSender sender,
      FileRegistry registry,
      SourceResolver resolver,
      JobImport jobs,
      IOFunction<InputStream, InputStream> decoding) {
    this.settings = settings;
    this.sender = sender;
    this.registry = registry;
    this.resolver = resolver;
    this.jobs = jobs;
    this.decoding = decoding;
  }

  FileSettings settings() {
    return settings;
  }

  FileNames names() {
    return settings.names();
  }

  /** Sends an input if it is a file of a placed container, and returns whether it is. */
  boolean sendIfPlaced(ImportInput input) throws IOException {
    Optional<PlacedContainer.Sent> sent = jobs.send(input);
    sent.ifPresent(this::count);
    return sent.isPresent();
  }

  /** Sends an input that is one log's text. */
  void sendText(ImportInput input, InputStream content) throws IOException {
    Source source = names().sourceOf(input.path(), input.machine());
    Sending sending = open(input, source, textParser(settings, input.modified()));
    IOSupplier<InputStream> again = () -> decoding.apply(input.opener().get());
    Coverage covered = input.isPipe() ? Coverage.NONE : jobs.coverageOf(input, source);
    readText(sending, settings, input.modified(), content, input.isPipe() ? null : again, covered);
  }

  /** Sends text that was converted from an input, under the input's own name. */
  void sendConverted(ImportInput input, TemporaryFile text, FileSettings how) throws IOException {
    Source source = names().sourceOf(input.path(), input.machine());
    LogFile.Content content = contentOf(text::open, textParser(how, input.modified()));
    LogFile file =
        new LogFile(source, names().namesOrigin(input.path()), input.stamp(), content, List::of);
    readText(open(input, file), how, input.modified(), text.open(), text::open, Coverage.NONE);
  }

  void sendAggregated(ImportInput input) throws IOException {
    AggregatedLog file = HadoopFiles.aggregatedLogAt(input);
    FileOwner owner = JobImport.ownerOf(input, file);
    file.visit(
        0,
        logs -> {
          sendContainer(logs, owner);
          return true;
        });
  }

  /** Sends the containers in the output of {@code yarn logs}, which names no owner. */
  void sendContainers(ImportInput input, List<ContainerLogs> containers) throws IOException {
    FileOwner writer = JobImport.writerOf(input);
    for (ContainerLogs logs : containers) {
      Optional<ContainerPath> path = ContainerPath.of(logs.container());
      if (path.isPresent()) {
        jobs.announce(path.get().job(), logs.side().choice(), writer);
      }
    }
    IOException failure = null;
    for (ContainerLogs logs : containers) {
      try {
        sendContainer(logs, writer);
      } catch (IOException e) {
        failure = failure == null ? e : failure;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void sendContainer(ContainerLogs logs, @Nullable FileOwner owner) throws IOException {
    Optional<PlacedContainer> placed = jobs.open(logs, owner);
    logs.forEachLog(
        file -> {
          if (placed.isPresent()) {
            count(placed.get().send(logs.pathOf(file), file));
          } else {
            sendUnplaced(names().sourceOf(logs.pathOf(file), logs.host()), file, logs.side());
          }
        });
  }

  private void sendUnplaced(Source source, ContainerFile file, SideFiles side) throws IOException {
    LogFile.Content content = contentOf(file.opener(), textParser(settings, file.modified()));
    try (InputStream text = file.opener().get()) {
      readText(
          openPart(source, content),
          settings,
          file.modified(),
          text,
          file.opener(),
          jobs.coverageOf(file, side));
    }
  }

  /** Sends a job's history. It names its job, so it is recognised from any path. */
  void sendHistory(ImportInput input, InputStream content, Parser parser) throws IOException {
    try (TemporaryFile copy = new TemporaryFile()) {
      try {
        content.transferTo(copy.output());
      } finally {
        LogFile.Content events = contentOf(copy::open, parser);
        Source source = jobs.placed(input, names().sourceOfJob(input.path(), "history"), events);
        openPart(source, events).read(new BufferedInputStream(copy.open()), parser);
      }
    }
  }

  void sendConfiguration(ImportInput input, InputStream content, Parser parser) throws IOException {
    Source unplaced = names().sourceOfJob(input.path(), "configuration");
    Source source =
        input.isPipe() ? unplaced : jobs.placed(input, unplaced, contentOf(input, parser));
    open(input, source, parser).read(content, parser);
  }

  /** Opens a source that is unique by its name and first event. */
  Sending openByName(Source source) {
    return new Sending(source, null, firstLine -> resolver.identifyByName(source, firstLine));
  }

  void countInvalidLines(long lines) {
    invalidLines += lines;
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  ImportResult result() {
    if (coveredEvents > 0) {
      warn(
          "left out %d of its events, which a JVM has sent itself; --namespace imports all"
              .formatted(coveredEvents));
    }
    OptionalLong known = isUncertain ? OptionalLong.empty() : OptionalLong.of(newEvents);
    return new ImportResult(
        events, known, untimedEvents, invalidLines, nonJsonLines, warnings, streams);
  }

  private Sending open(ImportInput input, Source source, Parser parser) {
    boolean namesOrigin = SourceIds.isOfOneRun(source) || names().namesOrigin(input.path());
    LogFile.Content content = contentOf(input, parser);
    return open(
        input,
        new LogFile(source, namesOrigin, input.stamp(), content, () -> siblings(input, parser)));
  }

  private Sending open(ImportInput input, LogFile file) {
    Source source = file.source();
    if (input.isPipe()) {
      return new Sending(source, null, firstLine -> resolver.newRun(source.stream()));
    }
    // An unchanged file gets the same new id again, even if its registry entry was lost.
    return open(file, SourceIds.hash(input.path() + "\n" + input.stamp()));
  }

  private Sending openPart(Source source, LogFile.Content content) {
    LogFile file = new LogFile(source, true, FileStamp.NONE, content, List::of);
    return open(file, new SecureRandom().nextLong());
  }

  private Sending open(LogFile file, long newId) {
    return new Sending(
        file.source(),
        file.stamp(),
        firstLine -> resolver.identify(file, firstLine, newId, source -> false));
  }

  private List<LogFile.Sibling> siblings(ImportInput input, Parser parser) {
    try {
      return requireNonNull(input.directory()).siblingsOf(input).stream()
          .map(file -> new LogFile.Sibling(file.stamp(), contentOf(file, parser)))
          .toList();
    } catch (IOException unlistable) {
      return List.of(); // A readable file may be in an unlistable directory.
    }
  }

  private LogFile.Content contentOf(ImportInput input, Parser parser) {
    return output -> {
      try (InputStream file = input.opener().get()) {
        contentOf(() -> decoding.apply(file), parser).readInto(output);
      }
    };
  }

  private static LogFile.Content contentOf(IOSupplier<InputStream> opener, Parser parser) {
    return output -> {
      try (InputStream content = new BufferedInputStream(opener.get())) {
        parser.parse(content, output);
      } catch (IOException damaged) {
        // Sending will fail at the same place, and report it.
      }
    };
  }

  private static Parser textParser(FileSettings how, Instant modified) {
    return (text, output) ->
        new TextReader(output, how, ResumePoint.START, () -> modified).readAll(text);
  }

  private void readText(
      Sending sending,
      FileSettings how,
      Instant modified,
      InputStream text,
      @Nullable IOSupplier<InputStream> again,
      Coverage covered)
      throws IOException {
    TextReader reader = new TextReader(sending.output(), how, ResumePoint.START, () -> modified);
    reader.leaveOut(covered);
    if (again != null) {
      reader.setRereadable(again);
    }
    sending.read(text, (content, output) -> reader.readAll(content));
    count(reader);
  }

  private void count(PlacedContainer.Sent sent) {
    if (sent.numbers().events() > 0) {
      streams.add(sent.stream());
    }
    events += sent.numbers().events();
    newEvents += sent.numbers().sentEvents();
    isUncertain |= !sent.isNew();
    count(sent.reader());
  }

  private void count(TextReader reader) {
    coveredEvents += reader.coveredEvents();
    untimedEvents += reader.untimedEvents();
    invalidLines += reader.invalidLines();
    nonJsonLines += reader.nonJsonLines();
  }

  /** One log that is being sent. */
  final class Sending {
    private final FileOutput output;

    /** Null if no fingerprint needs to be registered. */
    private final @Nullable FileStamp stamp;

    private @Nullable Identity identity;

    private Sending(Source source, @Nullable FileStamp stamp, IOFunction<Long, Identity> finder) {
      this.stamp = stamp;
      output =
          new FileOutput(
              source.with(Attributes.IMPORTED, "true"),
              sender,
              firstLine -> begin(finder.apply(firstLine)));
    }

    FileOutput output() {
      return output;
    }

    private FileRegistry.Entry begin(Identity found) {
      identity = found;
      if (stamp != null && found.entry().file() == null) {
        registry.register(found.entry().with(found.entry().open(), output.sent(stamp)));
        if (stamp.size() >= LARGE_BYTES) {
          registry.flush();
        }
      }
      return found.entry();
    }

    private void read(InputStream content, Parser parser) throws IOException {
      try {
        parser.parse(content, output);
      } finally {
        finish();
      }
    }

    /** Sends the remaining events, and registers the file's fingerprint. */
    void finish() {
      if (identity == null) {
        return;
      }
      if (stamp != null) {
        registry.register(identity.entry().with(output.open().toPairs(), output.sent(stamp)));
      }
      output.send();
      streams.add(output.source().stream());
      events += output.numbers().size();
      NumberSet seen = identity.seen();
      isUncertain |= seen == null;
      newEvents += seen == null ? 0 : output.numbers().without(seen).size();
    }
  }
}
