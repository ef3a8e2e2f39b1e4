/**
 * Writes a read's events, in order, to a client.
 *
 * <p>Each format is an {@link io.logloom.search.output.EventWriter}, which is an {@link
 * io.logloom.search.scan.EventSink}. It also passes on the read's notices, and ends the read when
 * it has enough events. While a read is idle, a {@link io.logloom.search.output.KeepAlive} says
 * when to send something, which shows whether the client is still there.
 */
package io.logloom.search.output;
