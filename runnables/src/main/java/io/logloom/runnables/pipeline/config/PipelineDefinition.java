package io.logloom.runnables.pipeline.config;

import java.util.SortedMap;

/**
 * A pipeline that has passed its check.
 *
 * @param settings the value of each setting that a pipeline may override
 * @param variables those of the site's settings that are meant for this pipeline
 */
public record PipelineDefinition(
    String name,
    String file,
    byte[] xml,
    SortedMap<String, String> settings,
    SortedMap<String, String> variables) {}
