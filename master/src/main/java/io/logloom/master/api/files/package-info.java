/**
 * The master's part in reading log files: the agents and what they should follow, and the ledger
 * that they share with {@code logloom import}. Both are in ZooKeeper, so any master can answer.
 */
package io.logloom.master.api.files;
