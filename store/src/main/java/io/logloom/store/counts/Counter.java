package io.logloom.store.counts;

import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts events by the second of their receipt. For one thread. */
public final class Counter {
  private final Map<Series, Timeline> timelines = new LinkedHashMap<>();

  public void add(EventBatch events) {
    Rows rows = new Rows(events);
    Timeline timeline = null;
    for (int row = 0; row < events.size(); row++) {
      // A record's events stand together, so a series is seldom looked up.
      if (timeline == null || !rows.continuesSeries(row)) {
        timeline = timelines.computeIfAbsent(rows.seriesOf(row), series -> new Timeline());
      }
      timeline.add(Math.floorDiv(events.received.get(row), 1_000), events.level.get(row), 1);
    }
  }

  public CountTable countTable() {
    return new CountTable(
        timelines.entrySet().stream()
            .map(each -> new CountTable.Entry(each.getKey(), each.getValue().pack()))
            .toList());
  }

  /** Tells the series of one batch's rows. */
  private static final class Rows {
    private final EventBatch events;

    /** By the id of a field's key. */
    private final @Nullable String[] tags;

    Rows(EventBatch events) {
      this.events = events;
      this.tags = new String[events.names.texts().size()];
      Series.TAG_FIELDS.forEach(
          (field, tag) -> {
            int id = events.names.find(field);
            if (id >= 0) {
              tags[id] = tag;
            }
          });
    }

    Series seriesOf(int row) {
      Map<String, String> found = new TreeMap<>();
      for (int field = events.fieldEnd.startOf(row); field < events.fieldEnd.get(row); field++) {
        String tag = tags[events.fieldKey.get(field)];
        if (tag != null) {
          found.put(tag, events.fieldValue.get(field));
        }
      }
      Origin origin = events.originOf(row);
      Series series = new Series(origin.stream(), origin.run(), origin.instance(), found);
      // A backfill brings a week's files in an hour, and their time of receipt says nothing.
      return origin.file().isEmpty() ? series : series.ofAnyJob();
    }

    /** True only if the row has the origin and the tags of the row before. */
    boolean continuesSeries(int row) {
      if (events.origin.get(row) != events.origin.get(row - 1)) {
        return false;
      }
      int start = events.fieldEnd.startOf(row);
      int end = events.fieldEnd.get(row);
      int earlier = nextTag(events.fieldEnd.startOf(row - 1), start);
      int field = nextTag(start, end);
      while (earlier < start && field < end && areEqual(earlier, field)) {
        earlier = nextTag(earlier + 1, start);
        field = nextTag(field + 1, end);
      }
      return earlier == start && field == end;
    }

    private int nextTag(int from, int end) {
      int field = from;
      while (field < end && tags[events.fieldKey.get(field)] == null) {
        field++;
      }
      return field;
    }

    private boolean areEqual(int field, int other) {
      TextColumn values = events.fieldValue;
      return events.fieldKey.get(field) == events.fieldKey.get(other)
          && Arrays.equals(
              values.array(),
              values.start(field),
              values.start(field + 1),
              values.array(),
              values.start(other),
              values.start(other + 1));
    }
  }
}
