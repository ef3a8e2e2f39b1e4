package io.logloom.core.kafka;

import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka record.
 *
 * @param received when Kafka appended it, in epoch milliseconds
 * @param value backed by an array, and not to be changed
 * @param leaderEpoch of the leader that appended it, if Kafka tells
 */
public record KafkaRecord(
    int partition, long offset, long received, ByteBuffer value, @Nullable Integer leaderEpoch) {
  public KafkaRecord(int partition, long offset, long received, ByteBuffer value) {
    this(partition, offset, received, value, null);
  }

  /**
   * A time that the sender chose is never taken for the receipt, since retention and redaction go
   * by that. Such a record gets {@code unstamped} instead.
   */
  static KafkaRecord of(ConsumerRecord<?, ByteBuffer> record, long unstamped) {
    return new KafkaRecord(
        record.partition(),
        record.offset(),
        record.timestampType() == TimestampType.LOG_APPEND_TIME ? record.timestamp() : unstamped,
        record.value() == null ? ByteBuffer.allocate(0) : record.value(),
        record.leaderEpoch().orElse(null));
  }
}
