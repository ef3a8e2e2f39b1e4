/**
 * The master's part in reading log files: the agents, the paths that they follow, and the registry
 * of sent files that they share with {@code logloom import}. All are in ZooKeeper, so any master
 * can answer.
 */
package io.logloom.master.api.files;
