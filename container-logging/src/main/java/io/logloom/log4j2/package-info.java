/** Log4j 2: the appender, and the Java agent's adapter. */
package io.logloom.log4j2;
