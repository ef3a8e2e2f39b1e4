/** Turns the master's JSON lines into text or CSV, for the command line and for downloads alike. */
package io.logloom.client.print;
