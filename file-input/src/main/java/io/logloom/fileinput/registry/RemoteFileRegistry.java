package io.logloom.fileinput.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The master's registry, over HTTP. Entries are batched, since each request writes to ZooKeeper.
 */
public final class RemoteFileRegistry implements FileRegistry {
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final MasterClient master;

  /** By name id and source. A file's later entry replaces its earlier one. */
  private final Map<List<Long>, Entry> unsent = new LinkedHashMap<>();

  private final Set<Long> unsentNameIds = new HashSet<>();
  private long sentNanos = System.nanoTime();

  public RemoteFileRegistry(MasterClient master) {
    this.master = master;
  }

  @Override
  public Lookup find(StreamId stream, long nameId, int partition, @Nullable Duration maxAge) {
    if (unsentNameIds.contains(nameId)) {
      flush();
    }
    JsonObject answer =
        master.get(
            "/v3/files/" + nameId,
            new Query()
                .add("stream", stream.toString())
                .add("partition", partition)
                .add("maxAgeMillis", maxAge == null ? null : maxAge.toMillis()));
    NumberSet seen =
        answer.names().contains("seen") ? NumberSet.ofRanges(numbers(answer, "seen")) : null;
    return new Lookup(
        answer.objects("files").stream().map(json -> entryOf(stream, nameId, json)).toList(), seen);
  }

  public static Entry entryOf(StreamId stream, long nameId, JsonObject json) {
    List<Long> file = numbers(json, "file");
    return new Entry(
        stream,
        nameId,
        file.isEmpty() ? nameId : json.number("id"),
        (int) json.number("partition"),
        numbers(json, "open"),
        file.isEmpty() ? null : SentFile.ofNumbers(file));
  }

  @Override
  public Optional<Comparison> compare(Source source, MasterClient.Upload records) {
    JsonObject answer =
        master.post(
            "/v3/files/" + source.id() + "/comparison",
            new Query()
                .add("stream", source.stream().toString())
                .add("application", source.context().get(Attributes.YARN_APPLICATION)),
            records);
    return Optional.of(
        new Comparison(
            answer.number("found"),
            Boolean.parseBoolean(answer.text("complete")),
            numbers(answer, "differing")));
  }

  @Override
  public void register(Entry entry) {
    unsent.put(List.of(entry.nameId(), entry.source()), entry);
    unsentNameIds.add(entry.nameId());
    if (System.nanoTime() - sentNanos > DELAY.toNanos()) {
      flush();
    }
  }

  @Override
  public void flush() {
    if (!unsent.isEmpty()) {
      String body =
          unsent.values().stream()
              .map(RemoteFileRegistry::toJson)
              .collect(joining(",", "{\"files\":[", "]}"));
      unsent.clear();
      unsentNameIds.clear();
      master.post("/v3/files", new Query(), out -> out.write(body.getBytes(UTF_8)));
    }
    sentNanos = System.nanoTime();
  }

  private static String toJson(Entry entry) {
    // A stream has no control characters.
    String stream = entry.stream().toString().replace("\\", "\\\\").replace("\"", "\\\"");
    SentFile file = entry.file();
    return "{\"stream\":\"%s\",\"source\":%s,\"partition\":%s,\"open\":%s%s}"
        .formatted(
            stream,
            entry.nameId(),
            entry.partition(),
            entry.open(),
            file == null ? "" : ",\"id\":" + entry.source() + ",\"file\":" + file.toNumbers());
  }

  private static List<Long> numbers(JsonObject object, String name) {
    return object.texts(name).stream().map(Long::valueOf).toList();
  }
}
