/**
 * Who is calling, and what they may do.
 *
 * <p>An {@link io.logloom.runnables.access.Authenticator} turns a request into a {@link
 * io.logloom.runnables.access.Caller}, who holds {@link io.logloom.runnables.access.Grant}s: a
 * person those of their roles, and a service those of its token. Each route has a {@link
 * io.logloom.runnables.access.Rule}, which the {@link io.logloom.runnables.access.Gate} checks
 * before the handler runs; a handler that lists things also leaves out what the caller may not see.
 */
package io.logloom.runnables.access;
