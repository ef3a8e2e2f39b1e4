/**
 * From a pipeline's Logback file to started appenders. The master {@link
 * io.logloom.runnables.pipeline.config.PipelineValidator checks} a file with the same code that
 * savers load it with, and leaves it for them on the {@link
 * io.logloom.runnables.pipeline.config.PipelineRepository}.
 */
package io.logloom.runnables.pipeline.config;
