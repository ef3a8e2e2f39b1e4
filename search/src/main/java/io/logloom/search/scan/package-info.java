/**
 * Reads a plan's files, and gives their events to a sink.
 *
 * <p>A <em>split</em> is a piece of the work: a day's list of files, a file's footer, or a row
 * group. The {@link io.logloom.search.scan.StoreScanner} puts splits into a {@link
 * io.logloom.search.scan.SplitQueue}, which orders them by the time at which their events begin.
 * Loading a split adds smaller splits, or gives events to the sink. What a summary or a word filter
 * rules out is never loaded.
 *
 * <p>A {@link io.logloom.search.scan.BatchSink} takes events in bulk and in no order. An {@link
 * io.logloom.search.scan.EventSink} takes them one by one, in order. The {@link
 * io.logloom.search.scan.EventMerger} stands between the two, and spills to disk beyond the {@link
 * io.logloom.search.scan.ReadMemory} that all reads share.
 */
package io.logloom.search.scan;
