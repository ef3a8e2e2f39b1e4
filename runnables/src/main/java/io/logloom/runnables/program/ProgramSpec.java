package io.logloom.runnables.program;

import io.logloom.record.StreamId;
import java.util.List;
import java.util.Map;

/**
 * What to run.
 *
 * @param publisher the appender's settings, which tell it where Kafka is
 */
public record ProgramSpec(
    StreamId stream,
    String run,
    String mainClass,
    List<String> arguments,
    int instances,
    Map<String, String> publisher) {}
