/**
 * The engine of {@code logloom import}. The {@code Importer} detects each input's format by its
 * content. Text goes to the {@code TextReader}, and each other format has a reader here. The
 * harvester enters at {@code AggregatedLogReader}.
 *
 * <p>Only these readers and {@code HadoopFiles} use Hadoop's jars, which no other command has.
 */
package io.logloom.fileinput.importing;
