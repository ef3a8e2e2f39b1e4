/**
 * The Java agent. It adds one call to each logging framework, where an event reaches the root
 * logger's appenders.
 *
 * <p>Adding an appender would not do. The framework would have to be started before the program has
 * configured it, a reconfiguration would remove the appender, and programs such as Spark choose
 * their configuration by whether the root logger has one.
 */
package io.logloom.agent;
