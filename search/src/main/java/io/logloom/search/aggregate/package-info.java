/**
 * What a search can say about its events without listing them: how many, when, with which values,
 * and in which patterns.
 *
 * <p>Each aggregate is a {@link io.logloom.search.scan.BatchSink} whose memory is bounded, however
 * many events it is given. It names the columns that it needs, so the others are not decoded. Where
 * a file's summary or stored counts have the answer, it takes that, and the file is not read.
 */
package io.logloom.search.aggregate;
