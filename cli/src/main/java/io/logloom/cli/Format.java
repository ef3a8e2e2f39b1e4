package io.logloom.cli;

/** The values of {@code --format}. */
public enum Format {
  TEXT,
  JSON
}
