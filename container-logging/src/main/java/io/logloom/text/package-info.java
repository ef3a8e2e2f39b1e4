/**
 * Turns text into events, for a program's standard streams and for log files alike. A {@link
 * io.logloom.text.LineSplitter} cuts bytes into clean lines, and an {@link
 * io.logloom.text.EventAssembler} groups the lines. The same bytes give the same events however
 * they arrive, and memory is bounded whatever they are. Nothing here is thread-safe.
 */
package io.logloom.text;
