package io.logloom.master.api.files;

import static io.logloom.http.Parameter.int64;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.text;

import com.fasterxml.jackson.core.JacksonException;
import com.google.common.collect.Lists;
import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.client.api.FilesApi.FileEntries;
import io.logloom.client.api.FilesApi.FileEntry;
import io.logloom.client.api.FilesApi.Registered;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.core.FormatVersion;
import io.logloom.core.Json;
import io.logloom.core.ingest.SeenSource;
import io.logloom.http.Caller;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.record.StreamId;
import io.logloom.search.LogReader;
import io.logloom.search.SeenNumbers;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code /v3/files}: the registry of recently sent files, with each one's source, partition and
 * fingerprint. It is spread over a fixed number of znodes, each of which drops its oldest entries.
 */
public final class FileRegistryRoutes {
  private static final int SHARDS = 256;
  private static final int MAX_SHARD_WEIGHT = 1500;
  private static final int MAX_OPEN_PAIRS = 256;
  private static final int MAX_FILE_NUMBERS = 16;
  private static final long MAX_BODY_BYTES = 8 << 20;
  private static final Entries NONE = new Entries(List.of());

  /**
   * @param source the key of the id by name, which files that begin alike share
   * @param open pairs of an event's number and a mark, which only the readers interpret
   * @param id the file's own source. Version 1 has neither this nor {@code file}
   * @param file what it was like, which only the readers interpret
   */
  record Entry(
      long source, int partition, List<Long> open, @Nullable Long id, @Nullable List<Long> file) {
    Entry {
      if (partition < 0 || open == null || open.size() % 2 != 0) {
        throw new IllegalArgumentException("A file needs a partition, and pairs in 'open'");
      }
      if ((id == null) != (file == null) || (file != null && file.size() > MAX_FILE_NUMBERS)) {
        throw new IllegalArgumentException(
            "'id' and 'file' go together, and 'file' has up to " + MAX_FILE_NUMBERS + " numbers");
      }
      open = List.copyOf(open);
      file = file == null ? null : List.copyOf(file);
    }

    private List<?> key() {
      return Arrays.asList(source, id);
    }

    /** The first partition stays, marks add up, and the later description counts. */
    Entry followedBy(Entry later) {
      Set<List<Long>> pairs = new LinkedHashSet<>(Lists.partition(open, 2));
      pairs.addAll(Lists.partition(later.open, 2));
      return new Entry(
          source,
          partition,
          pairs.stream()
              .skip(Math.max(0, pairs.size() - MAX_OPEN_PAIRS))
              .flatMap(List::stream)
              .toList(),
          id,
          later.file);
    }

    FileEntry shownAs(StreamId stream, long idByName) {
      return new FileEntry(stream.toString(), idByName, partition, open, id, file);
    }

    int weight() {
      return (file == null ? 1 : 2) + open.size() / 2;
    }
  }

  /** Oldest first. */
  @FormatVersion(2)
  record Entries(List<Entry> files) {
    Entries {
      files = List.copyOf(files);
    }

    Entries with(List<Entry> added) {
      Map<List<?>, Entry> bySource = new LinkedHashMap<>();
      files.forEach(entry -> bySource.put(entry.key(), entry));
      for (Entry entry : added) {
        Entry known = bySource.remove(entry.key());
        bySource.put(entry.key(), (known == null ? entry : known).followedBy(entry));
      }
      List<Entry> kept = new ArrayList<>(bySource.values());
      int weight = kept.stream().mapToInt(Entry::weight).sum();
      while (weight > MAX_SHARD_WEIGHT) {
        weight -= kept.remove(0).weight();
      }
      return new Entries(kept);
    }
  }

  private final Coordination coordination;
  private final SeenNumbers seenNumbers;
  private final StoredComparison comparison;

  public FileRegistryRoutes(Coordination coordination, LogReader reader, ClusterState cluster) {
    seenNumbers = new SeenNumbers(reader, cluster, stream -> true);
    comparison = new StoredComparison(reader, cluster);
    this.coordination = coordination;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.FILES).explained();
    api.get("/v3/files/{source}", Rights.WRITER, FileEntries.class, this::find)
        .about(
            "findFile",
            "For agents and imports: the notes on files that begin alike, and the numbers that a source has used")
        .with(int64("source").example(1), text("stream").required().example("default/shop/till"))
        .with(int64("maxAgeMillis").about("Asks for `seen` as of at most this long ago."))
        .with(
            integer("partition")
                .about(
                    "Required with `maxAgeMillis`: the source's, or -1 for any, unless a note has another."));
    api.post("/v3/files/{source}/comparison", Rights.WRITER, Comparison.class, this::compare)
        .takesSlot()
        .about(
            "compareFile",
            "For agents and imports: which of some events differ from the stored ones with the same numbers")
        .with(int64("source").example(1), text("stream").required().example("default/shop/till"))
        .with(text("application").about("The YARN application of a container's file."))
        .accepts(
            Payload.of("application/octet-stream", byte[].class)
                .about(
                    "Kafka records, each after its length in four bytes, big-endian. They are not stored."))
        .aboutAnswer("The answer. Redacted events are not compared.");
    api.post("/v3/files", Rights.WRITER, Registered.class, this::register)
        .about("noteFiles", "For agents and imports: notes where reading files ended")
        .accepts(FileEntries.class);
  }

  private FileEntries find(Request request) throws IOException {
    long source = Long.parseLong(request.path("source"));
    StreamId stream = request.required("stream", StreamId::parse);
    checkWriter(request.caller(), stream);
    long key = SeenSource.keyOf(stream, source);
    Entries shard = coordination.read(pathOf(key), Entries.class).orElse(NONE);
    List<FileEntry> files =
        shard.files().stream()
            .filter(entry -> entry.source() == key)
            .map(entry -> entry.shownAs(stream, source))
            .toList();
    Optional<Duration> maxAge =
        request.optional("maxAgeMillis", text -> Duration.ofMillis(Long.parseLong(text)));
    if (maxAge.isEmpty()) {
      return new FileEntries(files, null);
    }
    int partition =
        files.stream()
            .filter(file -> file.id() == null || file.id() == source)
            .map(FileEntry::partition)
            .findFirst()
            .orElse(request.required("partition", Integer::valueOf));
    return new FileEntries(files, seenNumbers.of(partition, key, maxAge.get()).orElse(null));
  }

  private Comparison compare(Request request) throws IOException {
    long source = Long.parseLong(request.path("source"));
    StreamId stream = request.required("stream", StreamId::parse);
    checkWriter(request.caller(), stream);
    Target scope = request.optional("application", Target::parse).orElse(Target.ALL);
    return comparison.compare(scope, stream, source, request.body(Long.MAX_VALUE));
  }

  private Registered register(Request request) throws IOException {
    FileEntries added;
    try {
      added = Json.MAPPER.readValue(request.body(MAX_BODY_BYTES), FileEntries.class);
    } catch (JacksonException e) {
      throw new IllegalArgumentException("Not a list of files: " + e.getOriginalMessage(), e);
    }
    added.files().forEach(file -> checkWriter(request.caller(), StreamId.parse(file.stream())));
    Map<String, List<Entry>> byShard =
        added.files().stream()
            .map(FileRegistryRoutes::toEntry)
            .collect(Collectors.groupingBy(entry -> pathOf(entry.source())));
    for (var shard : byShard.entrySet()) {
      new Znode<>(coordination, shard.getKey(), NONE).update(old -> old.with(shard.getValue()));
    }
    return new Registered(added.files().size());
  }

  /** An entry is stored under a key that only its stream leads to. */
  private static Entry toEntry(FileEntry file) {
    long key = SeenSource.keyOf(StreamId.parse(file.stream()), file.source());
    return new Entry(key, file.partition(), file.open(), file.id(), file.file());
  }

  private static void checkWriter(Caller caller, StreamId stream) {
    if (!caller.may(Right.WRITE, stream)) {
      throw caller.lacks("write:" + stream);
    }
  }

  private static String pathOf(long source) {
    return "/files/" + Math.floorMod(source, SHARDS);
  }
}
