/**
 * What {@code logloom import} and {@code logloom agent} share: log files in, Kafka records out.
 *
 * <p>A file is always sent whole. The {@link io.logloom.fileinput.SourceResolver} gives it the
 * source that it had before, or a new one, and {@link io.logloom.fileinput.EventNumbering} gives
 * each event a number by its position. So savers drop what anybody has sent of it before. The event
 * at the end of a file may yet grow: see {@link io.logloom.fileinput.UnterminatedEvents}.
 *
 * <p>A {@link io.logloom.fileinput.TextReader} parses text into a {@link
 * io.logloom.fileinput.FileOutput}, which hands records to a {@link
 * io.logloom.fileinput.RecordSender}. Nothing here is thread-safe.
 */
package io.logloom.fileinput;
