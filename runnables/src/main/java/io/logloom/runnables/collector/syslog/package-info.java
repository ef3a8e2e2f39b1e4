/**
 * Syslog over UDP, TCP and TLS. One thread reads, frames, parses and encodes, so none of that
 * locks; another hands the records to Kafka. Syslog has no acknowledgements: when Kafka falls
 * behind, connections are not read, and datagrams are dropped and counted.
 */
package io.logloom.runnables.collector.syslog;
