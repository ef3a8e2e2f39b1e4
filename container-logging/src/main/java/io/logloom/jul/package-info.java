/** {@code java.util.logging}: the handler, and the Java agent's tap. */
package io.logloom.jul;
