package io.logloom.core.kafka;

import java.nio.ByteBuffer;

/**
 * One Kafka record.
 *
 * @param received when Kafka appended it, in epoch milliseconds
 * @param value backed by an array, and not to be changed
 */
public record JournalRecord(int partition, long offset, long received, ByteBuffer value) {}
