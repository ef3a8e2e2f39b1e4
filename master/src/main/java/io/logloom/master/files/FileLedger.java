package io.logloom.master.files;

import static io.logloom.runnables.http.Router.explained;

import com.fasterxml.jackson.core.JacksonException;
import com.google.common.collect.Lists;
import io.logloom.coordination.Coordination;
import io.logloom.core.Json;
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
    Entries shard =
        coordination
            .read(pathOf(source), Entries.class)
            .map(Coordination.Versioned::value)
            .orElse(NONE);
    return Response.json(
        new Entries(shard.files().stream().filter(entry -> entry.source() == source).toList()));
  }

  private Response note(Request request) throws IOException {
    Entries news;
    try {
      news = Json.MAPPER.readValue(request.body(MAX_BODY_BYTES), Entries.class);
    } catch (JacksonException e) {
      throw new IllegalArgumentException("Not a list of files: " + e.getOriginalMessage(), e);
    }
    Map<String, List<Entry>> byShard =
        news.files().stream().collect(Collectors.groupingBy(entry -> pathOf(entry.source())));
    for (var shard : byShard.entrySet()) {
      coordination.update(shard.getKey(), NONE, Entries.class, old -> old.with(shard.getValue()));
    }
    return Response.json(Map.of("noted", news.files().size()));
  }

  private static String pathOf(long source) {
    return "/files/" + Math.floorMod(source, SHARDS);
  }
}
