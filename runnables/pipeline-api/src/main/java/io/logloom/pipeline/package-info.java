/**
 * The API for appenders of custom pipelines. Any Logback appender works without it. One that needs
 * the cluster's file system or metrics finds them in its {@link
 * io.logloom.pipeline.AppenderContext}, and one that buffers implements {@link java.io.Flushable}
 * and {@link io.logloom.pipeline.Syncable}.
 *
 * <p>A pipeline calls its appenders from one thread, and gives each event at least once.
 */
package io.logloom.pipeline;
