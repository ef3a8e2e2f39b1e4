/**
 * From Kafka records to events. Savers and readers both go through {@link
 * io.logloom.core.ingest.Ingester}, so an event is the same before and after it is saved.
 */
package io.logloom.core.ingest;
