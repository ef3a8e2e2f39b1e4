/**
 * The text and CSV layouts of events, which the commands and the master's downloads share, and the
 * escaping that makes other people's text safe to show.
 */
package io.logloom.client.print;
