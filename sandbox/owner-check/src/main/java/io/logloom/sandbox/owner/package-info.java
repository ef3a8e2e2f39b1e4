/**
 * A Java agent with which a JVM accepts TCP connections only from its own user and from root.
 *
 * <p>Kafka, ZooKeeper, Hadoop's many servers and our own share no hook for that, but all accept
 * through the JDK. So the check is put there, and a server never sees a refused connection.
 */
package io.logloom.sandbox.owner;
