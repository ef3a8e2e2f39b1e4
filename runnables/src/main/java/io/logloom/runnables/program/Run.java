package io.logloom.runnables.program;

import io.logloom.record.StreamId;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a program.
 *
 * @param application its YARN application, or null outside YARN
 * @param startedAt epoch milliseconds
 */
public record Run(
    String id, StreamId stream, int instances, @Nullable String application, long startedAt) {}
