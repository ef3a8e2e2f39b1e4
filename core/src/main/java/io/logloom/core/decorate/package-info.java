/**
 * What is done to each event between Kafka and everything that reads it.
 *
 * <p>A {@link io.logloom.core.decorate.Chain} of steps drops events, adds fields, redacts, or calls
 * a plug-in. The chain and the key that apply to an event are those in force when Kafka received
 * it, so savers, readers and replays all make the same of it.
 */
package io.logloom.core.decorate;
