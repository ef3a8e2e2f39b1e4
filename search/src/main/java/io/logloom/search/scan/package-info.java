/**
 * Reads a plan's files, and gives their events to a sink.
 *
 * <p>A <em>split</em> is a piece of the work: a day's list of files, a file's footer, or a row
 * group. The {@link io.logloom.search.scan.StoreScanner} puts splits into a {@link
 * io.logloom.search.scan.SplitQueue}, which orders them by the time at which their events begin.
 * Loading a split adds smaller splits, or gives events to the sink. What a summary or a word index
 * rules out is never loaded. A {@link io.logloom.search.scan.FileScanner} reads one file, and needs
 * only a {@link io.logloom.search.scan.FileSplit}, which can be sent to another process.
 *
 * <p>A {@link io.logloom.search.scan.BatchSink} takes events in bulk and in no order. An {@link
 * io.logloom.search.scan.Aggregator} is one that counts each split apart, from the file's stored
 * counts where it can, and merges the results. An {@link io.logloom.search.scan.EventSink} takes
 * them one by one, in order. The {@link io.logloom.search.scan.EventMerger} stands between the two,
 * and spills to disk beyond the {@link io.logloom.search.scan.ReadMemory} that all reads share.
 */
package io.logloom.search.scan;
