/**
 * Reads the Avro events that CDAP writes to Kafka and to its log files, and gives them Logloom's
 * shape. {@link io.logloom.parsers.cdap.CdapReader} is the way in.
 */
package io.logloom.parsers.cdap;
