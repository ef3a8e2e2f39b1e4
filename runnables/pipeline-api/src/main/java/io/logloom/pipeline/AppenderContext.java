package io.logloom.pipeline;

import ch.qos.logback.classic.LoggerContext;
import org.apache.twill.filesystem.LocationFactory;

/**
 * The Logback context of a pipeline that runs in a saver. Each saver has its own instance of every
 * appender, and gives it the events of that saver's partitions.
 *
 * <p>When a file is only being checked, its appenders get a plain {@link LoggerContext} whose
 * object {@link #VALIDATION} is {@code true}. They should then check their settings, and touch
 * nothing.
 */
public abstract class AppenderContext extends LoggerContext {
  /** The key, for {@link #getObject}, that marks a check. */
  public static final String VALIDATION = "log.pipeline.validation";

  /** This saver's number, from 0. Put it in the name of anything that only one may write. */
  public abstract int getInstanceId();

  /** How many savers there are now. */
  public abstract int getInstanceCount();

  /** The cluster's file system. Paths start at {@code hdfs.namespace}. */
  public abstract LocationFactory getLocationFactory();

  public abstract MetricsContext getMetricsContext();
}
