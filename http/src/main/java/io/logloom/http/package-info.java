/**
 * A small HTTP server on the JDK's own.
 *
 * <p>A {@link io.logloom.http.Router} maps a method and a path to a handler, which turns a {@link
 * io.logloom.http.Request} into a {@link io.logloom.master.http.Response}. A handler refuses by
 * throwing {@link io.logloom.http.ApiException}; anything else that it throws is an internal error.
 */
package io.logloom.http;
