package io.logloom.search;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.search.plan.Selection;
import io.logloom.search.query.Condition;
import io.logloom.search.query.FieldNames;
import io.logloom.search.scan.BatchSink;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** The keys of the fields that a selection's newest events have, whatever its query. */
public final class FieldSample implements BatchSink {
  private static final Duration MAX_TIME = Duration.ofSeconds(1);
  private static final int MAX_EVENTS = 500_000;
  private static final int MAX_KEYS = 10_000;

  private final FieldNames wanted;
  private final Set<String> keys = new HashSet<>();
  private long events;

  /** Ends the scan. */
  private static final class Enough extends RuntimeException {}

  private FieldSample(FieldNames wanted) {
    this.wanted = wanted;
  }

  /** Stops as soon as it has seen the wanted ones, and reads nothing if there are none. */
  public static Set<String> keys(LogReader reader, Selection selection, FieldNames wanted)
      throws IOException {
    FieldSample sample = new FieldSample(wanted);
    try {
      sample.stopIfEnough();
      reader.within(MAX_TIME).scan(selection.matching(Condition.ALWAYS), sample, notice -> {});
      return sample.keys;
    } catch (Enough e) {
      return sample.keys;
    }
  }

  @Override
  public Set<Part> needs() {
    return Set.of(Part.FIELDS);
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    BitSet ids = new BitSet();
    for (int row : rows) {
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        ids.set(batch.fieldKey.get(field));
      }
    }
    ids.stream().mapToObj(batch.names.texts()::get).forEach(keys::add);
    events += rows.length;
    stopIfEnough();
  }

  private void stopIfEnough() {
    if (wanted.areAmong(keys) || events >= MAX_EVENTS || keys.size() >= MAX_KEYS) {
      throw new Enough();
    }
  }
}
