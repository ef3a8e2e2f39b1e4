/**
 * All of Logloom on one machine, on loopback only.
 *
 * <p>A {@link io.logloom.sandbox.Sandbox} starts ZooKeeper and Kafka inside its JVM, and a real
 * master beside them. With a mini HDFS and YARN, that master runs the same code as on a cluster.
 * Without them, savers are threads and the store is a local directory.
 */
package io.logloom.sandbox;
