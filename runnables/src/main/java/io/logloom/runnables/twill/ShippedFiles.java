package io.logloom.runnables.twill;

import java.nio.file.Path;

/** The names of the files that the master sends along with the jars. */
public final class ShippedFiles {
  /** Where Twill unpacks them, from a container's working directory. It is on the class path. */
  public static final Path DIRECTORY = Path.of("resources.jar", "resources");

  public static final String LOGBACK = "logloom-logback.xml";
  public static final String SETTINGS = "logloom-settings.json";
  public static final String HADOOP_SETTINGS = "logloom-hadoop.xml";
  public static final String PROGRAM = "program";

  private ShippedFiles() {}
}
