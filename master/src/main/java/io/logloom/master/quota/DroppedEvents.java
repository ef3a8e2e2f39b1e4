package io.logloom.master.quota;

import com.google.common.primitives.Longs;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Part;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Condition;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.scan.BatchSink;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Adds up, for each namespace, what senders have reported that its quota made them drop. */
final class DroppedEvents implements BatchSink {
  /** The word lets the filters skip most pages. */
  private static final String QUERY = Attributes.QUOTA_DROPPED + ":* quota";

  private final Map<String, Long> byNamespace = new HashMap<>();

  static Selection reportsSince(long start, Set<String> namespaces) {
    return new Selection(
        new Target.Streams(stream -> namespaces.contains(stream.namespace())),
        Level.WARN,
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        Condition.allOf(
            List.of(
                Condition.receivedIn(start, Long.MAX_VALUE),
                QueryCompiler.parse(QUERY, Instant.ofEpochMilli(start)))));
  }

  long of(String namespace) {
    return byNamespace.getOrDefault(namespace, 0L);
  }

  @Override
  public Set<Part> needs() {
    return Set.of(Part.ORIGIN, Part.FIELDS);
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    int key = batch.names.find(Attributes.QUOTA_DROPPED);
    for (int row : rows) {
      for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
        if (batch.fieldKey.get(field) == key) {
          long count = Objects.requireNonNullElse(Longs.tryParse(batch.fieldValue.get(field)), 0L);
          byNamespace.merge(batch.originOf(row).stream().namespace(), count, Long::sum);
        }
      }
    }
  }
}
