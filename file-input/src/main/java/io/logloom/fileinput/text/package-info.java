/** Parses the text of a log file into events: Log4j layouts, syslog, JSON lines and plain lines. */
package io.logloom.fileinput.text;
