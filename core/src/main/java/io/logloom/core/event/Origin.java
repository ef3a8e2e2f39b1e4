package io.logloom.core.event;

import io.logloom.record.StreamId;

/**
 * Where events come from: what all the events of a source have in common. An empty text is unknown.
 *
 * @param source identifies one life of one writer, which numbers its events
 */
public record Origin(
    StreamId stream,
    long source,
    String run,
    String instance,
    String host,
    String container,
    String yarnApplication,
    String file) {}
