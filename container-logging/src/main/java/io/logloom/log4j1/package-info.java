/** Log4j 1.2 and reload4j: the appender, and the Java agent's adapter. */
package io.logloom.log4j1;
