/**
 * How many events of each level were received, by whom and when: the data of the log metrics.
 *
 * <p>Counts commit with the events that they count, so they are exact whatever is replayed, and lie
 * in documents of their own, so they outlast those events. Each is in one place: the manifest, or
 * one {@link io.logloom.store.counts.Span}.
 */
package io.logloom.store.counts;
