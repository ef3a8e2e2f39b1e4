/** Reads the row groups that a plan names, and merges their events in order. */
package io.logloom.search.scan;
