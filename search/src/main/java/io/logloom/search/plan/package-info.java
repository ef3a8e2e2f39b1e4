/**
 * Fixes what a read is about, before any event is read.
 *
 * <p>The caller gives a {@link io.logloom.search.plan.Selection}: whose events (a {@link
 * io.logloom.search.plan.Target}), their times and levels, and a query's condition. A {@link
 * io.logloom.search.plan.Snapshot} has every partition's manifest as of one moment, and keeps their
 * files from being deleted. An {@link io.logloom.search.plan.EventFilter} is the selection less
 * what has expired. It can test a file's summary, a page's words, or a row. Together they are the
 * {@link io.logloom.search.plan.ReadPlan}.
 *
 * <p>Whatever a read has to leave out, it tells its {@link io.logloom.search.plan.ReadListener} in
 * a <em>notice</em>.
 */
package io.logloom.search.plan;
