/**
 * Reads the time, level, logger and thread at the start of a log line. {@link
 * io.logloom.parsers.layout.Layouts} chooses between the usual layouts, which need no
 * configuration, and a Log4j pattern. Nothing here is thread-safe.
 */
package io.logloom.parsers.layout;
