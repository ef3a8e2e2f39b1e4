/** The commands that read the logs, and those that look after the store. */
package io.logloom.cli.reading;
