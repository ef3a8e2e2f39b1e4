/**
 * Reads events, saved or not, in their total order. A read takes each partition's checkpoint, then
 * the files that it names and Kafka's records from its offset on, so it sees every event once
 * whatever the savers are doing.
 */
package io.logloom.search;
