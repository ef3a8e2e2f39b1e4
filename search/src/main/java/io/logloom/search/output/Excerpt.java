package io.logloom.search.output;

import static com.google.common.base.Strings.emptyToNull;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;
import io.logloom.record.Level;
import io.logloom.record.StreamId;
import org.jspecify.annotations.Nullable;

/** One event, taken out of its batch to be quoted in an answer or a notification. */
public record Excerpt(
    String id,
    String timestamp,
    Level level,
    StreamId stream,
    @Nullable String logger,
    @Nullable String thread,
    String message,
    @Nullable String throwable,
    @Nullable String host,
    @Nullable String container,
    @Nullable String file) {

  public static Excerpt of(EventBatch batch, int row) {
    Origin origin = batch.originOf(row);
    return new Excerpt(
        batch.eventId(row).toString(),
        IsoTimeWriter.format(batch.timeOf(row)),
        batch.levelOf(row),
        origin.stream(),
        emptyToNull(batch.names.texts().get(batch.logger.get(row))),
        emptyToNull(batch.names.texts().get(batch.thread.get(row))),
        batch.message.get(row),
        emptyToNull(batch.throwable.get(row)),
        emptyToNull(origin.host()),
        emptyToNull(origin.container()),
        emptyToNull(origin.file()));
  }

  /** Epoch milliseconds. */
  public long time() {
    return EventId.parse(id).time();
  }

  /** The message, and below it the stack trace. */
  public String text() {
    return throwable == null ? message : message + "\n" + throwable;
  }

  /** With about this many characters at most of each of its texts. */
  public Excerpt shortened(int length) {
    return new Excerpt(
        id,
        timestamp,
        level,
        stream,
        logger == null ? null : shorten(logger, length),
        thread == null ? null : shorten(thread, length),
        shorten(message, length),
        throwable == null ? null : shorten(throwable, length),
        host,
        container,
        file);
  }

  /** Cuts out the middle, since a stack trace has its deepest cause at the end. */
  public static String shorten(String text, int length) {
    if (text.codePointCount(0, text.length()) <= length) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, length / 2))
        + " […] "
        + text.substring(text.offsetByCodePoints(text.length(), -length / 2));
  }
}
