package io.logloom.appender;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.kafka.TestTopic;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;

/** Runs a test program with nothing but the packaged jar and the frameworks that are chosen. */
final class ChildJvm {
  static final Path JAR = Path.of(System.getProperty("appender.jar"));
  static final String ALL_APIS = "Slf4j,Log4j1,Log4j2,Jul";

  /** Names the Java, of version 8 or later, that runs {@link PortableProgram}. */
  private static final String OTHER_JAVA = "APPENDER_TEST_JAVA_HOME";

  private static Path portableClasses;

  private static final String SHIPPING =
      """
      <configuration>
        <appender name="logloom" class="io.logloom.logback.LogloomAppender"/>
        <root level="INFO"><appender-ref ref="logloom"/></root>
      </configuration>
      """;

  private final Path directory;
  private final ProcessBuilder builder = new ProcessBuilder();
  private final List<String> options = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>();
  private List<String> frameworks = List.of("logback-1.6");
  private boolean portable;

  ChildJvm(Path directory, TestTopic topic) throws IOException {
    this.directory = directory;
    topic.settings().forEach(this::set);
    set("spool.dir", directory.toString());
    set("flush.timeout.ms", "60000");
    configuration(SHIPPING);
  }

  ChildJvm set(String key, String value) {
    return option("-Dlogloom." + key + "=" + value);
  }

  ChildJvm option(String option) {
    options.add(option);
    return this;
  }

  ChildJvm agent() {
    return option("-javaagent:" + JAR);
  }

  /** Chooses {@link PortableProgram} in place of {@link UserProgram}. */
  ChildJvm portable() {
    portable = true;
    return this;
  }

  /** Directories that Maven has filled; any other adds nothing. */
  ChildJvm frameworks(String... names) {
    frameworks = List.of(names);
    return this;
  }

  ChildJvm logback(String version) {
    return frameworks("logback-" + version);
  }

  /** One framework for each of {@link #ALL_APIS}, at INFO, and none of them with our appender. */
  ChildJvm allFrameworks() throws IOException {
    List<Framework> all =
        List.of(
            Framework.LOGBACK_1_3,
            Framework.RELOAD4J,
            Framework.LOG4J_2_ASYNC,
            Framework.JAVA_LOGGING);
    for (Framework framework : all) {
      framework.configure(this, Framework.Root.CONSOLE, "INFO");
    }
    return portable().frameworks(all.stream().map(one -> one.jars).toArray(String[]::new));
  }

  static Path jarsOf(String framework) {
    return JAR.resolveSibling("frameworks").resolve(framework);
  }

  ChildJvm configuration(String xml) throws IOException {
    return option("-Dlogback.configurationFile=" + file(xml));
  }

  ChildJvm environment(Map<String, String> variables) {
    builder.environment().putAll(variables);
    return this;
  }

  ChildJvm firstOnClassPath(Path entry) {
    classPath.add(entry);
    return this;
  }

  String file(String xml) throws IOException {
    return file(".xml", xml);
  }

  String file(String suffix, String text) throws IOException {
    return Files.writeString(Files.createTempFile(directory, "logging", suffix), text).toString();
  }

  private static synchronized Path compileForJava8() {
    if (portableClasses == null) {
      Path classes = JAR.resolveSibling("java-8-classes");
      Path source = JAR.resolveSibling("../src/test/java/io/logloom/appender/PortableProgram.java");
      String[] arguments = {
        "--release", "8", "-proc:none", "-nowarn", "-d", classes.toString(), source.toString()
      };
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
      portableClasses = classes;
    }
    return portableClasses;
  }

  Process start(String... arguments) throws IOException {
    List<Path> entries = new ArrayList<>(classPath);
    if (!options.contains("-javaagent:" + JAR)) {
      entries.add(JAR);
    }
    frameworks.forEach(name -> entries.add(jarsOf(name).resolve("*")));
    entries.add(portable ? compileForJava8() : JAR.resolveSibling("test-classes"));
    String ownJava = System.getProperty("java.home");
    // Logback needs Java 11 from 1.4 on.
    boolean runsAnywhere = portable && !frameworks.contains("logback-1.6");
    String java = runsAnywhere ? System.getenv().getOrDefault(OTHER_JAVA, ownJava) : ownJava;
    List<String> command = new ArrayList<>();
    command.add(Path.of(java, "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-cp"));
    command.add(String.join(File.pathSeparator, entries.stream().map(Path::toString).toList()));
    command.addAll(options);
    command.add((portable ? PortableProgram.class : UserProgram.class).getName());
    command.addAll(List.of(arguments));
    return builder
        .command(command)
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(directory.resolve("output").toFile())
        .start();
  }

  /** Runs the program to a successful end, and returns what it printed. */
  String run(String... arguments) throws IOException, InterruptedException {
    Process process = start(arguments);
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("The program has ended").isTrue();
      assertThat(process.exitValue()).as(output()).isZero();
      return output();
    } finally {
      process.destroyForcibly();
    }
  }

  String output() throws IOException {
    return Files.readString(directory.resolve("output"));
  }
}
