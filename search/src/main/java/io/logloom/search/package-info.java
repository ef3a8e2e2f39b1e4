/**
 * Reads events, saved or not. {@link io.logloom.search.LogReader} is the way in.
 *
 * <p>A read takes each partition's checkpoint, then the files that it names, then Kafka's records
 * from its offset on. So it sees every event once, whatever the savers are doing.
 *
 * <ol>
 *   <li>{@code query} turns text into a condition.
 *   <li>{@code plan} fixes which files, offsets and events the read is about.
 *   <li>{@code scan} reads the files, and gives their events to a sink.
 *   <li>{@code tail} gives the same sink the events that are only in Kafka.
 *   <li>{@code aggregate} and {@code output} are the sinks: they sum events up, or write them out.
 * </ol>
 *
 * <p>Each of these packages uses only those before it. {@code jobs} builds on whole reads.
 */
package io.logloom.search;
