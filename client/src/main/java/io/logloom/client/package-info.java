/** How programs and commands talk to the master's HTTP API. */
package io.logloom.client;
