/**
 * Retries, deadlines and calls with a time limit, for all modules. They are here because the
 * appender and the commands need them too, and neither has {@code core} or Guava.
 */
package io.logloom.time;
