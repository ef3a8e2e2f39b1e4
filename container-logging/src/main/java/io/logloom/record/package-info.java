/**
 * The Kafka record: a batch of one source's events as an OTLP {@code ExportLogsServiceRequest}.
 * Writers and readers share the names here; {@code docs/formats.md} specifies the layout.
 */
package io.logloom.record;
