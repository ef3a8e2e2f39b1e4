/** The commands that read events: logs, search, leaks and vault. */
package io.logloom.cli.reading;
