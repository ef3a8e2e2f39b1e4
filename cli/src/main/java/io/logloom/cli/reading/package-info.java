/** The commands that read events: logs, search, export, leaks and vault. */
package io.logloom.cli.reading;
