package io.logloom.runnables.collector.kafka;

import com.google.common.primitives.Longs;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.ingest.OtlpRequests.Decoded;
import io.logloom.record.Attributes;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Encodes decoded events again, for a record that cannot go to Kafka as it came. */
public final class EventCopier {
  private static final Set<String> OWN_COUNTS =
      Set.of(Attributes.DROPPED, Attributes.QUOTA_DROPPED, Attributes.ORIGINAL_BYTES);

  private EventCopier() {}

  /** By the ids of the batch's origins. */
  public static List<Source> sourcesOf(EventBatch events) {
    return events.origins().stream().map(EventCopier::sourceOf).toList();
  }

  private static Source sourceOf(Origin origin) {
    Source source =
        Source.anonymous(origin.stream())
            .with(Attributes.RUN, origin.run())
            .with(Attributes.INSTANCE, origin.instance())
            .with(Attributes.HOST, origin.host())
            .with(Attributes.CONTAINER, origin.container())
            .with(Attributes.YARN_APPLICATION, origin.yarnApplication())
            .with(Attributes.FILE, origin.file());
    return origin.source() == OtlpRequests.NO_SOURCE ? source : source.withId(origin.source());
  }

  public static void write(Decoded request, int row, RecordEncoder encoder) {
    EventBatch events = request.events;
    TextColumn names = events.names.texts();
    encoder
        .begin(
            events.number.get(row),
            TimeUnit.MILLISECONDS.toNanos(events.time.get(row)),
            events.levelOf(row),
            names.get(events.logger.get(row)))
        .message(events.message.array(), events.message.start(row), events.message.length(row));
    if (request.numbers(row) > 1) {
      encoder.usingUp(request.numbers(row));
    }
    if (names.length(events.thread.get(row)) > 0) {
      encoder.thread(names.get(events.thread.get(row)));
    }
    if (events.throwable.length(row) > 0) {
      encoder.throwable(events.throwable.get(row));
    }
    for (int field = events.fieldEnd.startOf(row); field < events.fieldEnd.get(row); field++) {
      String key = names.get(events.fieldKey.get(field));
      String value = events.fieldValue.get(field);
      // As text, Logloom's own counts would be renamed, and savers would miss a sender's loss.
      Long count = OWN_COUNTS.contains(key) ? Longs.tryParse(value) : null;
      if (count != null) {
        encoder.field(key, count.longValue());
      } else if (key.equals(Attributes.CLAIMED_TIME) || key.equals(Attributes.IMPORTED)) {
        encoder.ownField(key, value);
      } else {
        encoder.field(key, value);
      }
    }
    encoder.end();
  }
}
