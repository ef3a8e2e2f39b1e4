/**
 * The log saver, which moves events from Kafka to the store. {@link
 * io.logloom.runnables.saver.LogSaver} is its one thread; each partition that it owns has a {@code
 * PartitionSaver}.
 */
package io.logloom.runnables.saver;
