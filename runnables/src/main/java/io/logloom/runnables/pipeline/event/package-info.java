/** Logloom's events in the shape that Logback's appenders and layouts expect. */
package io.logloom.runnables.pipeline.event;
