/**
 * The Kafka topic, which is Logloom's journal: administering it, and reading it without a group.
 */
package io.logloom.core.kafka;
