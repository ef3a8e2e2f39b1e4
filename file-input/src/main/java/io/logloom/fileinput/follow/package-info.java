/**
 * The engine of {@code logloom agent}, which follows the log files of one host.
 *
 * <p>A {@code WatchedPath} finds the files of each {@code FollowedLog}: the live file and its
 * rotated copies. The content between two rotations is a {@code LogGeneration}, which is recognised
 * by its bytes in whichever file it is. The files are the only buffer: a position advances once
 * Kafka has the events before it, and savers drop whatever is sent twice.
 *
 * <p>One thread does all that, and the {@code MasterPoller} has another.
 */
package io.logloom.fileinput.follow;
