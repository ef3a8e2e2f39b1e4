/**
 * Gets events from a running program to Kafka without ever making the program wait.
 *
 * <pre>
 * logging threads ──► Backlog ──► Sender ──► Transport (Kafka, or collectors)
 *                      ▲   │
 *                      └ Spooler ◄──► Spool (disk, also read by later JVMs)
 * </pre>
 *
 * <p>A record is forgotten only once it is acknowledged. When in doubt it is sent again, which is
 * safe because savers recognise an event by its source and number.
 */
package io.logloom.publish;
