/** Runs CDAP's log saver for the benchmark. */
package io.logloom.peers.cdap;
