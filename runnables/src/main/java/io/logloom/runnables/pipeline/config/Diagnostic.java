package io.logloom.runnables.pipeline.config;

/** An error or a warning at a line of a file. An error keeps the file from being used. */
public record Diagnostic(String file, int line, boolean mistake, String message) {
  @Override
  public String toString() {
    return "%s:%d: %s%s".formatted(file, line, mistake ? "" : "warning: ", message);
  }
}
