package io.logloom.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** Works out where events come from. An empty string stands for "not known". */
public final class SourceDetector {
  /** The default application name for a YARN job. Such jobs differ in their run. */
  public static final String PLAIN_YARN_JOB = "yarn";

  private SourceDetector() {}

  /** A new source for this JVM: what the settings say, and the rest from its environment. */
  static Source ofJvm(
      PublisherSettings settings, Map<String, String> environment, Map<String, String> properties) {
    String container = environment.getOrDefault("CONTAINER_ID", "");
    String yarnApplication = YarnId.applicationIn(container);
    String command = properties.getOrDefault("sun.java.command", "");
    JvmRoles.Role role = JvmRoles.inJob(command);
    StreamId usual = JvmRoles.ofDaemon(properties);
    if (usual == null) {
      boolean isJob = role != null || !yarnApplication.isEmpty();
      String user = environment.getOrDefault("USER", properties.getOrDefault("user.name", ""));
      String program = mainName(command);
      String own = StreamId.isShared(user) ? StreamId.SPARE_PREFIX + user : user;
      String namespace = isJob && !user.isEmpty() ? own : StreamId.DEFAULT_NAMESPACE;
      usual =
          role != null
              ? new StreamId(namespace, role.application, role.program)
              : new StreamId(namespace, isJob ? PLAIN_YARN_JOB : program, program);
    }
    StreamId stream =
        new StreamId(
            settings.get(PublisherSettings.NAMESPACE, usual.namespace()),
            settings.get(PublisherSettings.APPLICATION, usual.application()),
            settings.get(PublisherSettings.PROGRAM, usual.program()));
    String instance =
        role != null ? role.instanceIn(command) : environment.getOrDefault("TWILL_INSTANCE_ID", "");
    Source source =
        new Source(new SecureRandom().nextLong(), stream)
            .with(Attributes.INSTANCE, settings.get(PublisherSettings.INSTANCE, instance))
            .with(Attributes.HOST, HostName.of(environment))
            .with(Attributes.CONTAINER, container);
    return inYarnApplication(settings, source, yarnApplication);
  }

  static Source inYarnApplication(PublisherSettings settings, Source source, String application) {
    return source
        .with(Attributes.RUN, settings.get(PublisherSettings.RUN, application))
        .with(Attributes.YARN_APPLICATION, application);
  }

  static Map<String, String> systemProperties() {
    Map<String, String> values = new HashMap<>();
    Properties properties = System.getProperties();
    properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
    return values;
  }

  /** The simple name of the main class, or the name of the jar. */
  private static String mainName(String command) {
    String main = command.trim().split(" ", 2)[0].replaceFirst(".*[/\\\\]", "");
    String name = main.replaceFirst(main.endsWith(".jar") ? "\\.jar$" : ".*\\.", "");
    return name.isEmpty() ? "java" : name;
  }

  /** The name that this machine gives itself, which may lack the domain. See {@link HostName}. */
  public static String localHost() {
    // The kernel answers at once, whereas InetAddress may wait for a name server.
    Path kernel = Paths.get("/proc/sys/kernel/hostname");
    try {
      return Files.isReadable(kernel)
          ? new String(Files.readAllBytes(kernel), UTF_8).trim()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      return "";
    }
  }
}
