/**
 * Turns log files into Kafka records, for {@code logloom import}, {@code logloom agent} and the
 * harvester.
 *
 * <p>A file can be sent any number of times, and its events are still stored once: the file gets
 * the same source id again, each event gets a number from its position, and savers drop a source
 * and number that they have seen.
 *
 * <ul>
 *   <li>{@code importing} reads files once, and {@code follow} reads them as they grow.
 *   <li>{@code identify} decides whether a file was sent before, and so which source id it gets.
 *   <li>{@code job} gives a container's files their job's stream, and their ids without a registry.
 *   <li>{@code text} parses text into events.
 *   <li>{@code send} numbers the events and sends them.
 *   <li>{@code registry} has the master's record of the files that were sent.
 *   <li>This package has the settings, and what a file's name and first bytes tell.
 * </ul>
 *
 * <p>Each package uses only those after it. Nothing here prints, and nothing is thread-safe.
 */
package io.logloom.fileinput;
