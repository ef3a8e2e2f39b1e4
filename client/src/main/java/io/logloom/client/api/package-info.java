/**
 * The requests and responses of the master's HTTP API, as records that the master and its clients
 * share. A component's name is its name in JSON, so renaming one breaks released clients.
 *
 * <p>The master leaves out members that are null. A client ignores members that it does not know,
 * and reads those that are missing as empty, zero, false or null; see {@link
 * io.logloom.client.JsonObject#as}.
 */
package io.logloom.client.api;
