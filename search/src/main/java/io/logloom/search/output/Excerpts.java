package io.logloom.search.output;

import static com.google.common.base.Strings.emptyToNull;

import io.logloom.client.api.Excerpt;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;

/** Takes events out of their batches, to be quoted in an answer or a notification. */
public final class Excerpts {
  private Excerpts() {}

  public static Excerpt of(EventBatch batch, int row) {
    Origin origin = batch.originOf(row);
    return new Excerpt(
        batch.eventId(row).toString(),
        IsoTimeWriter.format(batch.timeOf(row)),
        batch.levelOf(row).name(),
        origin.stream().toString(),
        emptyToNull(batch.names.texts().get(batch.logger.get(row))),
        emptyToNull(batch.names.texts().get(batch.thread.get(row))),
        batch.message.get(row),
        emptyToNull(batch.throwable.get(row)),
        emptyToNull(origin.host()),
        emptyToNull(origin.container()),
        emptyToNull(origin.file()));
  }
}
