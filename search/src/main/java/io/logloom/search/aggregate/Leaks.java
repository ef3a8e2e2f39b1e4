package io.logloom.search.aggregate;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.logloom.client.api.SearchApi.Leak;
import io.logloom.client.api.SearchApi.LeakList;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Part;
import io.logloom.record.StreamId;
import io.logloom.search.query.Field;
import io.logloom.search.scan.BatchSink;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which programs and loggers log which kinds of secret, from what redaction has noted on events.
 */
public final class Leaks implements BatchSink {
  private static final int MAX_LEAKS = 10_000;
  private static final String OTHERS = "(others)";

  /** Finds the events that this counts, with the help of word indexes. */
  public static final String QUERY = ChainHistory.REDACTED_FIELD + ":* (redacted OR withheld)";

  private record Where(StreamId stream, String logger, String kind) {}

  private record Seen(Where where, Occurrences occurrences, EventId example) {
    Leak leak() {
      return new Leak(
          where.stream().toString(),
          where.logger(),
          where.kind(),
          occurrences.count,
          IsoTimeWriter.format(occurrences.last),
          example.toString());
    }
  }

  private final Map<Where, Seen> seen = new HashMap<>();

  @Override
  public Set<Part> needs() {
    return Sets.union(Part.ID, Set.of(Part.LEVEL, Part.LOGGER, Part.FIELDS));
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    int key = batch.names.find(ChainHistory.REDACTED_FIELD);
    for (int row : rows) {
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        if (batch.fieldKey.get(field) == key) {
          Splitter.on(',')
              .split(batch.fieldValue.get(field))
              .forEach(kind -> add(batch, row, kind));
        }
      }
    }
  }

  public LeakList result() {
    return new LeakList(
        seen.values().stream()
            .map(Seen::leak)
            .sorted(
                Comparator.comparingLong(Leak::events)
                    .reversed()
                    .thenComparing(Leak::example)
                    .thenComparing(Leak::kind))
            .toList(),
        List.of(),
        null);
  }

  private void add(EventBatch batch, int row, String kind) {
    Where where = new Where(batch.originOf(row).stream(), Field.LOGGER.valueOf(batch, row), kind);
    if (seen.size() >= MAX_LEAKS && !seen.containsKey(where)) {
      where = new Where(where.stream(), OTHERS, OTHERS);
    }
    seen.computeIfAbsent(where, first -> new Seen(first, new Occurrences(), batch.eventId(row)))
        .occurrences()
        .add(batch, row);
  }
}
