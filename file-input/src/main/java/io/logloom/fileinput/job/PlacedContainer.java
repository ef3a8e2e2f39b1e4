package io.logloom.fileinput.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.ContentType;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.fileinput.registry.FileRegistry.Entry;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.send.FileOutput;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.text.NumberedLines;
import io.logloom.fileinput.text.TextReader;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Sends the whole files of a container whose job has a placement: for import and the harvester. */
public final class PlacedContainer {
  private static final int HEAD_BYTES = 4096;

  /**
   * What differs between the routes.
   *
   * @param isImported whether the events are old, so that they must raise no alerts
   * @param cutoff the epoch millisecond before which a stream's events are not sent, or 0
   * @param wasSent whether another route may have sent lines before the cutoff
   * @param seen the numbers that Kafka is known to have of a source, or null
   */
  public record Route(
      FileSettings settings,
      Placer placer,
      RecordSender sender,
      boolean isImported,
      ToLongFunction<StreamId> cutoff,
      boolean wasSent,
      Function<Entry, @Nullable NumberSet> seen) {}

  /**
   * What was sent of a file.
   *
   * @param isNew whether the sent events are known not to have been stored before
   * @param reader has counted what was odd in the text
   */
  public record Sent(StreamId stream, NumberedLines numbers, boolean isNew, TextReader reader) {}

  private final Route route;
  private final ContainerLogs logs;
  private final Placement placement;
  private final MarkerRights rights;
  private final Map<ContainerFile, FirstEvent> firstEvents = new HashMap<>();

  /** The files that are not empty, by their unrotated names. */
  private final Map<String, List<ContainerFile>> filesOfLogs;

  private @Nullable List<Coverage.Found> markers;

  private PlacedContainer(
      Route route, ContainerLogs logs, Placement placement, @Nullable FileOwner owner) {
    this.route = route;
    this.logs = logs;
    this.placement = placement;
    filesOfLogs =
        logs.files().stream()
            .filter(file -> file.size() > 0)
            .collect(groupingBy(file -> FileNames.unrotated(file.name())));
    ContainerPath path = ContainerPath.of(logs.container()).orElseThrow();
    rights =
        new PlacedMarkers(
            path,
            choice -> route.placer().place(path.job(), choice, owner),
            route.sender(),
            route.isImported(),
            route.cutoff());
  }

  /**
   * Nothing if the job has no known owner, or if the user has named a namespace.
   *
   * @param owner see {@link Placer#place}
   */
  public static Optional<PlacedContainer> open(
      Route route, ContainerLogs logs, @Nullable FileOwner owner) {
    return ContainerPath.of(logs.container())
        .filter(path -> route.settings().names().namespace() == null)
        .flatMap(path -> route.placer().place(path.job(), logs.side().choice(), owner))
        .map(placement -> new PlacedContainer(route, logs, placement, owner));
  }

  /** Sends one of the container's logs, which lies at this path. */
  public Sent send(String path, ContainerFile file) throws IOException {
    try {
      return new Sending(path, file).send();
    } catch (UncheckedIOException ofLookup) {
      throw ofLookup.getCause();
    }
  }

  /** A heap dump or the like is replaced by a line that says so. */
  private static InputStream textOf(ContainerFile file) throws IOException {
    return file.through(
            raw -> {
              BufferedInputStream content = new BufferedInputStream(raw);
              if (FileNames.isNamedLikeALog(file.name())
                  || ContentType.isText(ContentType.peek(content, HEAD_BYTES))) {
                return content;
              }
              raw.close();
              String notice = "Logloom has not stored this file, because it is not text\n";
              return new ByteArrayInputStream(notice.getBytes(UTF_8));
            })
        .opener()
        .get();
  }

  /** One file that is being sent. */
  private final class Sending {
    private final FileSettings settings = route.settings();
    private final String path;
    private final ContainerFile file;
    private final IOSupplier<InputStream> text;
    private final PlacedFile placed;
    private final Source source;
    private LongPredicate inDefault = StoredInDefault.NOTHING;
    private @Nullable NumberSet seen;

    Sending(String path, ContainerFile file) {
      this.path = path;
      this.file = file;
      text = () -> textOf(file);
      ContainerPath parts = ContainerPath.of(path).orElseThrow();
      placed = PlacedFile.of(parts, placement, settings.names(), route.sender());
      source =
          parts.sourceIn(placed.stream(), requireNonNullElse(settings.names().host(), logs.host()));
    }

    Sent send() throws IOException {
      FileOutput output =
          new FileOutput(
              source.with(Attributes.IMPORTED, route.isImported() ? "true" : null),
              route.sender(),
              this::identify);
      long cutoff = cutoffNanos();
      NumberedLines numbers =
          new NumberedLines(
              output,
              number -> inDefault.test(number) || (seen != null && seen.contains(number)),
              cutoff);
      // Lines above the file's first time may be of any age. In doubt, nothing deleted comes back.
      ResumePoint start =
          route.wasSent() && cutoff > 0 ? ResumePoint.startingAt(cutoff - 1) : ResumePoint.START;
      TextReader reader = new TextReader(output, settings, start, file::modified);
      reader.numberBy(numbers);
      markers = markers != null ? markers : logs.side().resolveMarkers(rights);
      reader.leaveOut(Coverage.of(markers, file.name(), false, text));
      reader.setRereadable(text);
      try (InputStream in = text.get()) {
        reader.readAll(in);
      }
      return new Sent(placed.stream(), numbers, seen != null || numbers.sentEvents() == 0, reader);
    }

    /** No line is younger than its file, whatever time it gives. */
    private long cutoffNanos() {
      long cutoff = route.cutoff().applyAsLong(placed.stream());
      if (cutoff <= 0) {
        return Long.MIN_VALUE;
      }
      boolean isAllOlder = file.modified().toEpochMilli() < cutoff;
      return isAllOlder ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(cutoff);
    }

    private Entry identify(long firstLine) throws IOException {
      long byName = PlacedFile.idByName(source, firstLine);
      boolean isAmbiguous = hasLookalike(firstLine) || mayRepeatEarlierUpload();
      Entry entry = placed.entryOf(isAmbiguous ? PlacedFile.otherId(byName, difference()) : byName);
      if (placed.storedInDefault() && !isAmbiguous) {
        Source unplaced = settings.names().sourceOf(path, logs.host());
        inDefault = StoredInDefault.linesOf(unplaced, route.placer(), settings, text);
      }
      seen = route.seen().apply(entry);
      return entry;
    }

    /**
     * Whether another of the log's files has the same first line. Then none gets the id by name:
     * the agent has given that id to the oldest, which a rotation may have deleted since.
     */
    private boolean hasLookalike(long firstLine) throws IOException {
      String log = FileNames.unrotated(file.name());
      for (ContainerFile other : filesOfLogs.getOrDefault(log, List.of())) {
        if (!other.equals(file) && firstEventOf(other).digest() == firstLine) {
          return true;
        }
      }
      return false;
    }

    /** A first line with a time is the same only in the same file, which may have grown. */
    private boolean mayRepeatEarlierUpload() throws IOException {
      String log = FileNames.unrotated(file.name());
      return logs.upload() != null
          && !firstEventOf(file).hasTime()
          && (!log.equals(file.name()) || logs.upload().mayHaveHad().test(log));
    }

    private FirstEvent firstEventOf(ContainerFile any) throws IOException {
      FirstEvent first = firstEvents.get(any);
      if (first == null) {
        first = FirstEvent.of(source, settings, () -> textOf(any));
        firstEvents.put(any, first);
      }
      return first;
    }

    /** What tells the file from all others, and is the same each time that it is read. */
    private List<?> difference() throws IOException {
      int namesakes =
          logs.files().stream().filter(it -> it.name().equals(file.name())).toList().indexOf(file);
      try (CheckedInputStream content = new CheckedInputStream(text.get(), new CRC32C())) {
        long size = content.transferTo(OutputStream.nullOutputStream());
        String upload = logs.upload() == null ? "" : logs.upload().id();
        return List.of(upload, file.name(), namesakes, size, content.getChecksum().getValue());
      }
    }
  }
}
