package io.logloom.marker;

import org.jspecify.annotations.Nullable;

/** A logging framework, as the markers see it. */
public enum Framework {
  LOGBACK("ch.qos.logback.core.joran.spi.ConsoleTarget"),
  LOG4J_1("org.apache.log4j."),
  LOG4J_2("org.apache.logging.log4j.core."),
  JAVA_LOGGING("java.util.logging.");

  private static final Framework[] ALL = values();

  @SuppressWarnings("ImmutableEnumChecker") // It is the JVM's, as the files are.
  public final LineCounter published = new LineCounter();

  /** The start of the names of the classes that write its console output. */
  private final String writers;

  Framework(String writers) {
    this.writers = writers;
  }

  /** The framework whose console output this class writes, if any. */
  public static @Nullable Framework ofWriter(String className) {
    for (Framework framework : ALL) {
      if (className.startsWith(framework.writers)) {
        return framework;
      }
    }
    return null;
  }
}
