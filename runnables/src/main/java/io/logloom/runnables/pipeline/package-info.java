/**
 * Custom pipelines, as they run inside a saver. {@link io.logloom.runnables.pipeline.Pipelines}
 * keeps a thread for each, which reads the saver's partitions with a consumer of its own, sorts the
 * events for a while, and gives them to Logback appenders.
 *
 * <p>Delivery is at least once. A position is noted as records are read, and becomes the checkpoint
 * only when everything read before it has left the buffer and the appenders have synced. Whatever
 * goes wrong, the pipeline reads again from its checkpoint.
 */
package io.logloom.runnables.pipeline;
