package io.logloom.cli.common;

/** The values of {@code --format}. */
public enum Format {
  TEXT,
  JSON
}
