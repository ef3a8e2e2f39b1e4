/** How commands talk to the master's HTTP API. */
package io.logloom.cli.client;
