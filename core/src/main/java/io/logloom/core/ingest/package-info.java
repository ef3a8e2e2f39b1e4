/**
 * From Kafka records to events, in the same way for every reader, so that an event is the same
 * before and after it is saved.
 *
 * <p>A {@link io.logloom.core.ingest.TopicCursor} polls Kafka, and has a {@link
 * io.logloom.core.ingest.PartitionCursor} for each partition. That holds the position and the
 * {@link io.logloom.core.ingest.SeenEvents}, and gives each record to an {@link
 * io.logloom.core.ingest.Ingester}, which decodes it, drops the events that were sent before, and
 * applies the decorators.
 */
package io.logloom.core.ingest;
