/** {@code java.util.logging}: the handler, and the Java agent's adapter. */
package io.logloom.jul;
