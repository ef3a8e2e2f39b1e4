package io.logloom.fileinput.importing;

import io.logloom.record.StreamId;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedSet;

/**
 * What was sent of one input.
 *
 * @param newEvents how many of the events were not stored before; empty if the master cannot tell
 * @param untimedEvents events in which no time was recognised
 * @param invalidLines lines with bytes that are not valid in the encoding
 * @param nonJsonLines plain lines in a file of mostly JSON lines
 */
public record ImportResult(
    long events,
    OptionalLong newEvents,
    long untimedEvents,
    long invalidLines,
    long nonJsonLines,
    List<String> warnings,
    SortedSet<StreamId> streams) {}
