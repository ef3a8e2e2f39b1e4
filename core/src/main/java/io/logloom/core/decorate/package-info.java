/**
 * Processes each event between Kafka and all its readers.
 *
 * <p>A {@code Chain} of steps drops events, adds fields, redacts, or calls a plug-in. An event gets
 * the chain and the key that were in force when Kafka received it, so savers, readers and replays
 * all produce the same result.
 */
package io.logloom.core.decorate;
