/**
 * {@code logloom agent}, which follows the log files of one host.
 *
 * <p>A {@code Watch} finds the files of each {@code FollowedLog}: the live one and its rotated
 * copies. A log's content passes through {@code Generation}s, each of which is recognised by its
 * bytes wherever rotation puts them. The files are the only buffer: a position moves on once Kafka
 * has what lies before it, and savers drop whatever is sent twice.
 *
 * <p>One thread does all that, and another talks to the master.
 */
package io.logloom.fileinput.follow;
