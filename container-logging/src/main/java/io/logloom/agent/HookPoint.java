package io.logloom.agent;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method in a logging framework, or in Spark, into which the agent inserts a {@link Hook}. */
public enum HookPoint {
  LOGBACK(
      "ch.qos.logback.classic.Logger",
      "appendLoopOnAppenders",
      "io.logloom.logback.LogbackAdapter"),
  LOG4J_1("org.apache.log4j.Category", "callAppenders", "io.logloom.log4j1.Log4j1Adapter"),
  LOG4J_2(
      "org.apache.logging.log4j.core.config.LoggerConfig",
      "callAppenders",
      "io.logloom.log4j2.Log4j2Adapter"),
  JAVA_LOGGING("java.util.logging.Logger", "log", "io.logloom.jul.JulAdapter"),

  /** Where a driver that runs outside YARN learns the id of its application. */
  SPARK_ON_YARN("org.apache.spark.scheduler.cluster.YarnSchedulerBackend", "bindToYarn", null),

  // When these return, buffered and asynchronous appenders have written their last events.
  LOGBACK_STOP("ch.qos.logback.classic.LoggerContext", "stop", null),
  LOG4J_1_STOP("org.apache.log4j.Hierarchy", "shutdown", null),
  LOG4J_2_STOP("org.apache.logging.log4j.core.config.AbstractConfiguration", "stop", null);

  private static final HookPoint[] ALL = values();

  private final String internalName;
  private final String method;
  private final @Nullable String adapter;

  HookPoint(String type, String method, @Nullable String adapter) {
    this.internalName = type.replace('.', '/');
    this.method = method;
    this.adapter = adapter;
  }

  /** Finds the hook point by internal class name. Called for every class that the JVM loads. */
  static @Nullable HookPoint in(@Nullable String internalName) {
    for (HookPoint point : ALL) {
      if (point.internalName.equals(internalName)) {
        return point;
      }
    }
    return null;
  }

  public String method() {
    return method;
  }

  /**
   * The calls inside the method before which the hook runs, with their receiver. If there are none,
   * the hook runs on entry, with {@code this}.
   */
  public List<String> calls() {
    return this == JAVA_LOGGING
        ? Arrays.asList("getHandlers", "accessCheckedHandlers")
        : Collections.emptyList();
  }

  /** Whether the hook also runs when the method returns, after a write to a log file. */
  public boolean hooksReturn(String descriptor) {
    return this == JAVA_LOGGING ? descriptor.contains("LogRecord") : this != SPARK_ON_YARN;
  }

  /** The class name of the framework's {@link FrameworkAdapter}, if the method takes an event. */
  @Nullable String adapter() {
    return adapter;
  }
}
