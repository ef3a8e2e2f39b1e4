/** Reads the events that are in Kafka and not yet in files, as the savers will store them. */
package io.logloom.search.tail;
