/**
 * {@code logloom import}. The {@code Importer} tells each {@code Input}'s format by its content.
 * Text goes to the reader that the agent shares, and each other format has a reader here.
 *
 * <p>Only these readers and {@code HadoopFiles} use Hadoop's jars, which no other command has.
 */
package io.logloom.fileinput.importing;
