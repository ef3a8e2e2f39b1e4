/**
 * The Kafka topic: administering it, and reading it without a group.
 *
 * <p>An offset alone does not say where a reader stands, because Kafka gives offsets out again:
 * after an unclean election, on a restored disk, and in a topic that was created anew. So every
 * reader keeps a {@link io.logloom.core.kafka.PartitionPosition}. The {@link
 * io.logloom.core.kafka.TopicReader} checks it against the log, and tells the reader of a {@link
 * io.logloom.core.kafka.Discontinuity} where the two disagree.
 */
package io.logloom.core.kafka;
