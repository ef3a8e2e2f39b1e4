/**
 * Who is calling, and what they may do.
 *
 * <p>An {@link io.logloom.http.access.Authenticator} turns a request into a {@link
 * io.logloom.http.Caller}, who holds {@link io.logloom.http.Grant}s: a person those of their roles,
 * and a service those of its token. Each route has a {@link io.logloom.http.AccessRule}, which the
 * {@link io.logloom.http.access.Authorizer} checks before the handler runs; a handler that lists
 * things also leaves out what the caller may not see.
 */
package io.logloom.http.access;
