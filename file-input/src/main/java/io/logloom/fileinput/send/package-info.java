/**
 * Numbers the events of a file and sends them. A {@code FileOutput} encodes one file's events into
 * records, and a {@code RecordSender} delivers the records of all files to Kafka or to collectors.
 */
package io.logloom.fileinput.send;
