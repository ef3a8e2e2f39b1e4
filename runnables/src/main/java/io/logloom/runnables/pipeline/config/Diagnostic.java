package io.logloom.runnables.pipeline.config;

/** Something about a line of a file. A mistake keeps the file from being used; a warning not. */
public record Diagnostic(String file, int line, boolean mistake, String message) {
  @Override
  public String toString() {
    return "%s:%d: %s%s".formatted(file, line, mistake ? "" : "warning: ", message);
  }
}
