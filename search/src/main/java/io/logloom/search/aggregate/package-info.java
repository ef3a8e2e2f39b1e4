/**
 * What a search can say about its events without listing them: how many, when, with which values,
 * and in which patterns. Each is a {@link io.logloom.search.scan.BatchSink} whose memory is bounded
 * however many events it is given.
 */
package io.logloom.search.aggregate;
