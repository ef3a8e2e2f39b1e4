/**
 * Reads events that come in other people's formats: {@link io.logloom.parsers.SyslogParser} and
 * {@link io.logloom.parsers.JsonEventReader}. The collector, the savers and the import share them,
 * so the same bytes give the same event whichever way they come. Nothing here is thread-safe.
 */
package io.logloom.parsers;
