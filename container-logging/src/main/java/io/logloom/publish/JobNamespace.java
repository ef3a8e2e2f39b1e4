package io.logloom.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the namespace that a job has chosen for any of its containers. A JVM cannot wait for the
 * others to start, but Spark and MapReduce give each container the whole job's configuration. An
 * empty string stands for no choice.
 */
public final class JobNamespace {
  private static final String VARIABLE = "LOGLOOM_NAMESPACE";
  private static final String PROPERTY = "-Dlogloom.namespace";
  private static final String[] FILES = {"job.xml", "__spark_conf__/__spark_conf__.properties"};
  private static final long MAX_BYTES = 16 << 20;

  private static final Pattern IN_XML =
      Pattern.compile("<name>([^<]*+)</name>\\s*+<value>([^<]*+)</value>");

  /** The settings that hold containers' options or variables. Others may hold a query's text. */
  private static final Pattern OF_CONTAINERS = Pattern.compile("(opts|JavaOptions)$|[eE]nv(\\.|$)");

  /** A value that is expanded later does not match. */
  private static final Pattern CHOICE =
      Pattern.compile(
          "(?:-Dlogloom\\.namespace|\\bLOGLOOM_NAMESPACE)="
              + "(?:(['\"])([^'\"$`&]{1,80}+)\\1|([^\\s,'\"$`&]{1,80}+)(?![^\\s,'\"]))");

  private JobNamespace() {}

  /** For a JVM that has this working directory. */
  static String ofContainer(Map<String, String> environment, Path directory) {
    if (!environment.containsKey("CONTAINER_ID")) {
      return "";
    }
    String found = environment.getOrDefault(VARIABLE, "").trim();
    for (String name : FILES) {
      try {
        Path file = directory.resolve(name);
        if (found.isEmpty() && Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES) {
          found = inConfiguration(new String(Files.readAllBytes(file), UTF_8));
        }
      } catch (IOException | RuntimeException unreadable) {
        // Logging must not break the program.
      }
    }
    return found;
  }

  /** The text is Hadoop's XML, or Java's properties. */
  public static String inConfiguration(String text) throws IOException {
    if (!text.contains(PROPERTY) && !text.contains(VARIABLE)) {
      return "";
    }
    Properties settings = new Properties();
    if (text.contains("</configuration>")) {
      for (Matcher setting = IN_XML.matcher(text); setting.find(); ) {
        settings.setProperty(setting.group(1).trim(), setting.group(2));
      }
    } else {
      settings.load(new StringReader(text));
    }
    String found = "";
    for (String name : new TreeSet<>(settings.stringPropertyNames())) {
      if (found.isEmpty() && OF_CONTAINERS.matcher(name).find()) {
        // A variable's name may be the end of the setting's. Of equal options, the last counts.
        Matcher choice = CHOICE.matcher(name + "=" + settings.getProperty(name));
        while (choice.find()) {
          found = choice.group(choice.group(2) != null ? 2 : 3);
        }
      }
    }
    return found;
  }
}
