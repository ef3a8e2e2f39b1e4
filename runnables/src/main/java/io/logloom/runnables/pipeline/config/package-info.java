/**
 * From a pipeline's Logback file to started appenders. The master {@link
 * io.logloom.runnables.pipeline.config.Checker checks} a file with the same code that savers load
 * it with, and leaves it for them on the {@link io.logloom.runnables.pipeline.config.Shelf}.
 */
package io.logloom.runnables.pipeline.config;
