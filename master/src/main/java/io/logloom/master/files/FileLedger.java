package io.logloom.master.files;

import static io.logloom.runnables.http.Router.explained;

import com.fasterxml.jackson.core.JacksonException;
import com.google.common.collect.Lists;
import io.logloom.coordination.Coordination;
import io.logloom.core.Json;
import io.logloom.core.intake.SeenSource;
import io.logloom.record.StreamId;
import io.logloom.runnables.access.Caller;
import io.logloom.runnables.access.Right;
import io.logloom.runnables.http.Request;
import io.logloom.runnables.http.Response;
import io.logloom.runnables.http.Router;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * {@code /v3/files}: for the latest file sources, their partitions and the events at which they
 * ended. It is spread over a fixed number of znodes, each of which forgets its oldest entries.
 */
public final class FileLedger {
  private static final int SHARDS = 256;
  private static final int MAX_SHARD_WEIGHT = 1500;
  private static final int MAX_OPEN_PAIRS = 256;
  private static final long MAX_BODY_BYTES = 8 << 20;
  private static final Entries NONE = new Entries(List.of());

  /**
   * @param open pairs of an event's number and a mark, which only the readers interpret
   */
  record Entry(long source, int partition, List<Long> open) {
    Entry {
      if (partition < 0 || open == null || open.size() % 2 != 0) {
        throw new IllegalArgumentException("A file needs a partition, and pairs in 'open'");
      }
      open = List.copyOf(open);
    }

    /** The first partition stays, and marks add up. */
    Entry followedBy(Entry later) {
      Set<List<Long>> pairs = new LinkedHashSet<>(Lists.partition(open, 2));
      pairs.addAll(Lists.partition(later.open, 2));
      return new Entry(
          source,
          partition,
          pairs.stream()
              .skip(Math.max(0, pairs.size() - MAX_OPEN_PAIRS))
              .flatMap(List::stream)
              .toList());
    }

    int weight() {
      return 1 + open.size() / 2;
    }
  }

  /** Oldest first. */
  record Entries(List<Entry> files) {
    Entries {
      files = List.copyOf(files);
    }

    Entries with(List<Entry> news) {
      Map<Long, Entry> bySource = new LinkedHashMap<>();
      files.forEach(entry -> bySource.put(entry.source(), entry));
      for (Entry entry : news) {
        Entry known = bySource.remove(entry.source());
        bySource.put(entry.source(), (known == null ? entry : known).followedBy(entry));
      }
      List<Entry> kept = new ArrayList<>(bySource.values());
      int weight = kept.stream().mapToInt(Entry::weight).sum();
      while (weight > MAX_SHARD_WEIGHT) {
        weight -= kept.remove(0).weight();
      }
      return new Entries(kept);
    }
  }

  /** An entry as a writer knows it. It is stored under a key that only its stream leads to. */
  private record Note(StreamId stream, long source, int partition, List<Long> open) {
    Note {
      if (stream == null) {
        throw new IllegalArgumentException("A file needs its stream");
      }
    }

    Entry toEntry() {
      return new Entry(SeenSource.keyOf(stream, source), partition, open);
    }
  }

  private record Notes(List<Note> files) {
    Notes {
      files = List.copyOf(files);
    }
  }

  private final Coordination coordination;

  public FileLedger(Coordination coordination) {
    this.coordination = coordination;
  }

  public void addRoutes(Router router) {
    router.get("/v3/files/{source}", explained(this::find));
    router.post("/v3/files", explained(this::note));
  }

  private Response find(Request request) throws IOException {
    long source = Long.parseLong(request.path("source"));
    StreamId stream = request.required("stream", StreamId::parse);
    checkWriter(request.caller(), stream);
    long key = SeenSource.keyOf(stream, source);
    Entries shard = coordination.read(pathOf(key), Entries.class).orElse(NONE);
    return Response.json(
        new Notes(
            shard.files().stream()
                .filter(entry -> entry.source() == key)
                .map(entry -> new Note(stream, source, entry.partition(), entry.open()))
                .toList()));
  }

  private Response note(Request request) throws IOException {
    Notes news;
    try {
      news = Json.MAPPER.readValue(request.body(MAX_BODY_BYTES), Notes.class);
    } catch (JacksonException e) {
      throw new IllegalArgumentException("Not a list of files: " + e.getOriginalMessage(), e);
    }
    news.files().forEach(note -> checkWriter(request.caller(), note.stream()));
    Map<String, List<Entry>> byShard =
        news.files().stream()
            .map(Note::toEntry)
            .collect(Collectors.groupingBy(entry -> pathOf(entry.source())));
    for (var shard : byShard.entrySet()) {
      coordination.update(shard.getKey(), NONE, Entries.class, old -> old.with(shard.getValue()));
    }
    return Response.json(Map.of("noted", news.files().size()));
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
