package io.logloom.fileinput.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.registry.Fingerprint;
import io.logloom.fileinput.send.EventNumbering;
import io.logloom.fileinput.send.ResumePoint;
import io.logloom.fileinput.send.UnterminatedEvents;
import io.logloom.record.StreamId;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The agent's directory: a small file for each log, and the master's last answers. A file that is
 * lost or damaged only causes a resend, so none is synced.
 */
public final class PositionStore implements Closeable {
  private static final int VERSION = 2;
  private static final String POSITION = ".position";
  private static final JsonFactory JSON = new JsonFactory();

  private final Path directory;
  private final FileChannel lock;

  private PositionStore(Path directory, FileChannel lock) {
    this.directory = directory;
    this.lock = lock;
  }

  public static PositionStore open(Path directory) throws IOException {
    Files.createDirectories(directory);
    FileChannel lock = FileChannel.open(directory.resolve("lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException("another agent is using it");
    }
    return new PositionStore(directory, lock);
  }

  /** An id that is unique among this host's agents, and survives a restart. */
  String agentId(String host) {
    return nameOf(host + directory.toAbsolutePath().normalize());
  }

  boolean hasFollowed(WatchedPath watch) {
    return Files.exists(directory.resolve(nameOf(watch.path()) + ".followed"));
  }

  void markFollowed(WatchedPath watch) throws IOException {
    write(nameOf(watch.path()) + ".followed", watch.path() + "\n");
  }

  FollowedLog.State load(Path log) throws IOException {
    Optional<JsonObject> document = read(nameOf(log) + POSITION);
    if (document.isEmpty()) {
      return FollowedLog.State.empty(log);
    }
    JsonObject saved = document.get();
    String version = saved.optionalText("version").orElse("1");
    if (!version.equals("1") && !version.equals("" + VERSION)) {
      throw new IOException("its position was saved by a newer Logloom");
    }
    try {
      List<Long> pairs = numbers(saved, "owners");
      Map<Long, Long> owners = new LinkedHashMap<>();
      for (int i = 0; i < pairs.size(); i += 2) {
        owners.put(pairs.get(i), pairs.get(i + 1));
      }
      return new FollowedLog.State(
          log,
          saved.number("lastId"),
          new LogSources.State(numbers(saved, "earlier"), owners),
          saved.objects("generations").stream()
              .map(generation -> generationOf(generation, version.equals("1")))
              .toList());
    } catch (LogloomException | IllegalArgumentException | IndexOutOfBoundsException damaged) {
      return FollowedLog.State.empty(log);
    }
  }

  private static LogGeneration.State generationOf(JsonObject saved, boolean isVersion1) {
    // Version 1 saved no fingerprint. The largest offset keeps one from being computed.
    List<Long> print = isVersion1 ? List.of(0L, 0L, Long.MAX_VALUE) : numbers(saved, "fingerprint");
    List<Long> numbering = numbers(saved, "numbering");
    ResumePoint resumePoint =
        new ResumePoint(
            saved.number("offset"),
            saved.number("epochNanos"),
            new EventNumbering.State(
                numbering.get(0), numbering.get(1), numbering.get(2), numbering.get(3)),
            new Fingerprint(print.get(0), print.get(1), 0, 0),
            print.get(2));
    int partition = (int) saved.number("partition");
    boolean inDefault = saved.optionalText("storedInDefault").orElse("").equals("true");
    PlacedFile placed =
        saved
            .optionalText("stream")
            .map(stream -> new PlacedFile(StreamId.parse(stream), partition, inDefault))
            .orElse(null);
    return new LogGeneration.State(
        saved.number("id"),
        Boolean.parseBoolean(saved.text("distinct")),
        isVersion1
            ? new LogGeneration.LastSeen(saved.text("key"), -1, 0)
            : new LogGeneration.LastSeen(
                saved.text("key"), saved.number("size"), saved.number("modified")),
        sampleOf(numbers(saved, "head")),
        new SentPosition(
            resumePoint,
            sampleOf(numbers(saved, "tail")),
            saved.number("backlog"),
            SentPosition.Rest.valueOf(saved.text("rest"))),
        new UnterminatedEvents().addPairs(numbers(saved, "open")),
        new SourceChoice(
            isVersion1 ? SourceChoice.BY_NAME : saved.number("log"),
            saved.number("source"),
            partition,
            placed));
  }

  private static ContentSample sampleOf(List<Long> numbers) {
    return new ContentSample(numbers.get(0), numbers.get(1).intValue(), numbers.get(2));
  }

  private static List<Long> numbers(JsonObject object, String name) {
    return object.texts(name).stream().map(Long::valueOf).toList();
  }

  void save(FollowedLog.State log) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeStringField("path", log.path().toString());
      json.writeNumberField("lastId", log.lastId());
      Stream<Long> owners =
          log.sources().owners().entrySet().stream()
              .flatMap(pair -> Stream.of(pair.getKey(), pair.getValue()));
      writeNumbers(json, "owners", owners.toList());
      writeNumbers(json, "earlier", log.sources().earlier());
      json.writeArrayFieldStart("generations");
      for (LogGeneration.State generation : log.generations()) {
        write(json, generation);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    write(nameOf(log.path()) + POSITION, text.toString());
  }

  private static void write(JsonGenerator json, LogGeneration.State generation) throws IOException {
    SentPosition progress = generation.progress();
    ResumePoint resumePoint = progress.resumePoint();
    EventNumbering.State numbering = resumePoint.numbering();
    json.writeStartObject();
    json.writeNumberField("id", generation.id());
    json.writeBooleanField("distinct", generation.distinct());
    json.writeStringField("key", generation.seen().key());
    json.writeNumberField("size", generation.seen().size());
    json.writeNumberField("modified", generation.seen().modified());
    writeSample(json, "head", generation.head());
    writeSample(json, "tail", progress.tail());
    json.writeNumberField("backlog", progress.backlog());
    json.writeStringField("rest", progress.rest().name());
    json.writeNumberField("log", generation.source().nameId());
    json.writeNumberField("source", generation.source().id());
    json.writeNumberField("partition", generation.source().partition());
    PlacedFile placed = generation.source().placed();
    if (placed != null) {
      json.writeStringField("stream", placed.stream().toString());
      json.writeBooleanField("storedInDefault", placed.storedInDefault());
    }
    json.writeNumberField("offset", resumePoint.offset());
    json.writeNumberField("epochNanos", resumePoint.epochNanos());
    writeNumbers(
        json,
        "numbering",
        List.of(
            numbering.events(), numbering.timedEvents(), numbering.hash(), numbering.stretch()));
    Fingerprint print = resumePoint.fingerprint();
    writeNumbers(
        json,
        "fingerprint",
        List.of(print.lines(), print.checksum(), resumePoint.fingerprintOffset()));
    writeNumbers(json, "open", generation.open().toPairs());
    json.writeEndObject();
  }

  private static void writeSample(JsonGenerator json, String name, ContentSample sample)
      throws IOException {
    writeNumbers(json, name, List.of(sample.offset(), (long) sample.length(), sample.checksum()));
  }

  private static void writeNumbers(JsonGenerator json, String name, List<Long> numbers)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(numbers.stream().mapToLong(Long::longValue).toArray(), 0, numbers.size());
  }

  void delete(Path log) throws IOException {
    Files.deleteIfExists(directory.resolve(nameOf(log) + POSITION));
  }

  /** Deletes the positions of all other logs that are older than {@code savedBefore}. */
  void sweep(Set<Path> logs, Instant savedBefore) throws IOException {
    Set<String> kept = logs.stream().map(log -> nameOf(log) + POSITION).collect(Collectors.toSet());
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*" + POSITION)) {
      for (Path file : files) {
        if (!kept.contains(file.getFileName().toString())
            && Files.getLastModifiedTime(file).toInstant().isBefore(savedBefore)) {
          Files.delete(file);
        }
      }
    }
  }

  /** Empty if the file is missing or is not JSON. */
  Optional<JsonObject> read(String name) throws IOException {
    try {
      byte[] text = Files.readAllBytes(directory.resolve(name));
      return Optional.of(JsonObject.parse(new String(text, UTF_8)));
    } catch (NoSuchFileException | JsonProcessingException e) {
      return Optional.empty();
    }
  }

  void write(String name, String text) throws IOException {
    Path temporary = Files.writeString(directory.resolve(name + ".new"), text);
    Files.move(temporary, directory.resolve(name), ATOMIC_MOVE);
  }

  private static String nameOf(Object subject) {
    return UUID.nameUUIDFromBytes(subject.toString().getBytes(UTF_8)).toString();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
