/**
 * What {@code logloom import} and {@code logloom agent} share: log files in, Kafka records out.
 *
 * <p>Neither needs to remember a file to avoid repeating it. {@link io.logloom.cli.files.FileNames}
 * and the first line name its source, and {@link io.logloom.cli.files.Numbering} gives each event a
 * number by its position, so savers drop whatever anybody has sent before. Only the event at the
 * end of a file needs a note, since it may grow: see {@link io.logloom.cli.files.OpenEvents}.
 *
 * <p>A {@link io.logloom.cli.files.TextReader} parses text into a {@link
 * io.logloom.cli.files.FileOutput}, which hands records to a {@link io.logloom.cli.files.Delivery}.
 * Nothing here is thread-safe.
 */
package io.logloom.cli.files;
