/**
 * Reads the markers that {@link io.logloom.marker} writes, so that the file routes leave out what a
 * JVM has sent itself. A marker is a user's text. It <em>counts</em> only if its streams are ones
 * that the job may write, and once its kept records have been sent.
 */
package io.logloom.fileinput.markers;
