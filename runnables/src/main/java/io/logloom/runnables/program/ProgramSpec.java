package io.logloom.runnables.program;

import io.logloom.coordination.levels.Threshold;
import io.logloom.record.StreamId;
import java.util.List;
import java.util.Map;

/**
 * What to run.
 *
 * @param levels those that it starts with, by logger
 * @param zooKeeper the settings that lead to later changes of its levels
 * @param publisher the appender's settings, which tell it where Kafka is, and may hold secrets
 */
public record ProgramSpec(
    StreamId stream,
    String run,
    String mainClass,
    List<String> arguments,
    int instances,
    Map<String, Threshold> levels,
    Map<String, String> zooKeeper,
    Map<String, String> publisher) {}
