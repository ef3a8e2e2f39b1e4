package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.logloom.core.event.Retention;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events of one source that have been taken, as it is stored.
 *
 * @param id see {@link #keyOf}
 * @param fileOf the stream, if the source is a file
 * @param lastReceived when its latest new event was received
 * @param lastOffset of the record that had that event; 0 if 0.1.0 stored this
 * @param ranges event numbers in ascending pairs: the first, and one past the last
 */
public record SeenSource(
    long id, @Nullable StreamId fileOf, long lastReceived, long lastOffset, List<Long> ranges) {
  /**
   * A day longer than a publisher's spool keeps a record, so that no resend outlives the memory.
   */
  private static final Duration RESEND_HORIZON = Duration.ofDays(8);

  /**
   * What a source is remembered by. Senders choose their ids, and a file's can be worked out, so
   * without the stream one writer could use up another's numbers. The hash cannot be undone.
   */
  public static long keyOf(StreamId stream, long source) {
    return Hashing.sha256()
        .newHasher()
        .putLong(source)
        .putString(stream.toString(), UTF_8)
        .hash()
        .asLong();
  }

  public SeenSource withRanges(List<Long> other) {
    return new SeenSource(id, fileOf, lastReceived, lastOffset, other);
  }

  /**
   * Whether all these events came before a record. Offset and time must agree, since a replaced log
   * uses offsets again, and a new leader's clock may be behind.
   */
  boolean precedes(KafkaRecord record) {
    return lastOffset < record.offset() && lastReceived < record.received();
  }

  /** A file is remembered as long as its events are kept, so that it can be imported anew after. */
  public boolean isForgotten(Retention retention, long now) {
    return lastReceived
        < (fileOf != null ? retention.cutoff(fileOf, now) : now - RESEND_HORIZON.toMillis());
  }
}
