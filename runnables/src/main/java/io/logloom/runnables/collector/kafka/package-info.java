/** The collector's way to Kafka. */
package io.logloom.runnables.collector.kafka;
