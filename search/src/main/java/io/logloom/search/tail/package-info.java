/**
 * Reads the <em>tail</em>: the events that are in Kafka beyond the checkpoints, and so in no file
 * yet. They are decoded through the same {@link io.logloom.core.ingest.TopicCursor} as in the
 * savers.
 *
 * <ul>
 *   <li>{@link io.logloom.search.tail.SharedTail} decodes the tail once for all reads. Its {@code
 *       TailDecoder} fills a {@code PartitionTail} for each partition with pages, which nothing
 *       changes afterwards. Pages form segments, which {@code TailMemory} keeps in the heap or in
 *       scratch files.
 *   <li>{@link io.logloom.search.tail.UnsavedEvents} is one read's part of it, which {@code
 *       SegmentScanner} turns into splits.
 *   <li>{@link io.logloom.search.tail.TailReader} is a consumer of one reader's own, as for a
 *       follower's new events.
 *   <li>{@link io.logloom.search.tail.EventFeed} goes on from a position that its user stores, as
 *       the alerts do.
 *   <li>{@link io.logloom.search.tail.Round} says how far a follower has come, and {@link
 *       io.logloom.search.tail.StoredBefore} finds that place again among the stored events.
 *   <li>{@link io.logloom.search.tail.UnsavedRange} measures how long the tail is.
 * </ul>
 */
package io.logloom.search.tail;
