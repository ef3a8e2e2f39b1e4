/**
 * Parses outside formats into events: {@code SyslogParser} and {@code JsonEventReader}. The
 * collector, the savers and the import share them, so the same bytes give the same event by any
 * route. Nothing here is thread-safe. {@code LaunchScript} and {@code EventNumbers} are formats
 * that the readers of files share with search.
 */
package io.logloom.parsers;
