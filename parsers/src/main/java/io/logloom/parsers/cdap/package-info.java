/**
 * Converts the Avro events that CDAP writes to Kafka and to its log files. Start at {@code
 * CdapReader}.
 */
package io.logloom.parsers.cdap;
