package io.logloom.logback;

import ch.qos.logback.core.PropertyDefinerBase;

/**
 * For {@code <define>}: the first of the log directories that YARN gave the container, or outside
 * YARN the working directory. Logback's own variables cannot take a list apart.
 */
public final class ContainerLogDirectory extends PropertyDefinerBase {
  @Override
  public String getPropertyValue() {
    String first = System.getenv().getOrDefault("LOG_DIRS", "").split(",", 2)[0].trim();
    return first.isEmpty() ? "." : first;
  }
}
