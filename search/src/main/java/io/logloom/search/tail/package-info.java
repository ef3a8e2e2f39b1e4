/**
 * Reads the <em>tail</em>: the events that are in Kafka beyond the checkpoints, and so in no file
 * yet. They are decoded through the same {@link io.logloom.core.ingest.TopicCursor} as in the
 * savers.
 *
 * <ul>
 *   <li>{@link io.logloom.search.tail.TailReader} goes on where a plan's files end, for a search or
 *       a follower.
 *   <li>{@link io.logloom.search.tail.EventFeed} goes on from a position that its user stores, as
 *       the alerts do.
 *   <li>{@link io.logloom.search.tail.Round} says how far a follower has come, and {@link
 *       io.logloom.search.tail.StoredBefore} finds that place again among the stored events.
 *   <li>{@link io.logloom.search.tail.UnsavedRange} measures how long the tail is.
 * </ul>
 */
package io.logloom.search.tail;
