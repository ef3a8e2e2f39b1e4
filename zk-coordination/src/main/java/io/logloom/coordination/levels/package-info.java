/**
 * Log levels that change while a program or a service runs.
 *
 * <p>A master only writes what is wanted, as {@link io.logloom.coordination.levels.LevelChanges}.
 * Each JVM has a {@link io.logloom.coordination.levels.LevelWatch} that reads them and lets them
 * expire, so neither a new container nor an expiry needs a master.
 */
package io.logloom.coordination.levels;
