/**
 * The collector: takes events over HTTP and syslog, and puts them in Kafka. It keeps no state, so
 * any number of them can run, in YARN or by themselves.
 */
package io.logloom.runnables.collector;
