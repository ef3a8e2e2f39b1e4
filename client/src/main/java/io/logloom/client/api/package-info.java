/**
 * The requests and responses of the master's HTTP API, as records that the master and its clients
 * share. A component's name is its name in JSON, so renaming one breaks released clients.
 *
 * <p>The master leaves out members that are null. A client ignores members that it does not know,
 * and refuses an answer that lacks one, unless that is a list or a map, or is marked {@link
 * Nullable} or {@link Since}. So a member that is added to a released record needs one of those.
 */
package io.logloom.client.api;
