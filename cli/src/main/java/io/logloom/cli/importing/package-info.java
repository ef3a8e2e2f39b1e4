/**
 * {@code logloom import}: log files in, Kafka records out.
 *
 * <p>Each file is read twice. First the {@code Ledger} finds out from its content which source it
 * is, so that savers drop the events they have already. Then a {@code FileEncoder} parses it.
 */
package io.logloom.cli.importing;
