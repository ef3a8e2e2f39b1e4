/**
 * The appender that writes each application's events to rolling files in HDFS, and its policies.
 * They take the settings of CDAP's classes of the same names.
 */
package io.logloom.runnables.pipeline.rolling;
