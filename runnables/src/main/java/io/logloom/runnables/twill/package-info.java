/**
 * The thin shells that Twill starts in YARN: around the log saver, and around a user's program.
 * Each finds what the master sent it among the {@link io.logloom.runnables.twill.ShippedFiles}.
 */
package io.logloom.runnables.twill;
