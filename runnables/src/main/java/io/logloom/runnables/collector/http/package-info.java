/**
 * The collector's HTTP endpoints. A request is read whole and turned into records before any is
 * sent, so a bad one stores nothing; and it succeeds only once Kafka has them all.
 */
package io.logloom.runnables.collector.http;
