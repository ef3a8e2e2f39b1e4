/**
 * Events in memory. In bulk they are the rows of an {@link io.logloom.core.event.EventBatch}; an
 * {@link io.logloom.core.event.EventId} places one in the order that all readers share.
 */
package io.logloom.core.event;
