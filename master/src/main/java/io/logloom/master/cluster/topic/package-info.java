/**
 * Looks after Kafka's topic, which holds logs as they were sent, with their secrets. The leading
 * master removes the records that every consumer has read, but only from a topic that is known to
 * be this installation's.
 */
package io.logloom.master.cluster.topic;
