/** A Kafka broker inside the JVM. For the sandbox and tests, never for a production class path. */
package io.logloom.embedded;
