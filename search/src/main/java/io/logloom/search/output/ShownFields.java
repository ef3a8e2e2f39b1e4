package io.logloom.search.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.record.Attributes;

/** An event's fields as readers see them: a misdated event's own time is the first. */
final class ShownFields {
  interface Visitor<E extends Exception> {
    void field(String key, byte[] utf8, int start, int length) throws E;
  }

  private ShownFields() {}

  static <E extends Exception> void visit(EventBatch batch, int row, Visitor<E> visitor) throws E {
    boolean misdated = batch.isMisdated(row);
    if (misdated) {
      byte[] time = IsoTimeWriter.format(batch.time.get(row)).getBytes(UTF_8);
      visitor.field(Attributes.CLAIMED_TIME, time, 0, time.length);
    }
    TextColumn values = batch.fieldValue;
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      String key = batch.names.texts().get(batch.fieldKey.get(field));
      if (!misdated || !key.equals(Attributes.CLAIMED_TIME)) {
        visitor.field(key, values.array(), values.start(field), values.length(field));
      }
    }
  }
}
