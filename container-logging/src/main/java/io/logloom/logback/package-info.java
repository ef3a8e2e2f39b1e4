/**
 * The Logback appender. It uses only what Logback 1.2 has, and finds later additions at run time.
 */
package io.logloom.logback;
