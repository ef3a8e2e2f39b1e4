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

/** Runs {@link UserProgram} with nothing but the packaged jar and one version of Logback. */
final class ChildJvm {
  static final Path JAR = Path.of(System.getProperty("appender.jar"));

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
  private String logback = "1.6";

  ChildJvm(Path directory, TestTopic topic) throws IOException {
    this.directory = directory;
    topic.settings().forEach(this::set);
    set("spool.dir", directory.toString());
    set("flush.timeout.ms", "60000");
    configuration(SHIPPING);
  }

  ChildJvm set(String key, String value) {
    options.add("-Dlogloom." + key + "=" + value);
    return this;
  }

  /** A version that Maven has fetched; any other leaves the program without Logback and SLF4J. */
  ChildJvm logback(String version) {
    logback = version;
    return this;
  }

  ChildJvm configuration(String xml) throws IOException {
    options.add("-Dlogback.configurationFile=" + file(xml));
    return this;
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
    return Files.writeString(Files.createTempFile(directory, "logback", ".xml"), xml).toString();
  }

  Process start(String... arguments) throws IOException {
    List<Path> entries = new ArrayList<>(classPath);
    entries.add(JAR);
    entries.add(JAR.resolveSibling("logback").resolve(logback).resolve("*"));
    entries.add(JAR.resolveSibling("test-classes"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-cp"));
    command.add(String.join(File.pathSeparator, entries.stream().map(Path::toString).toList()));
    command.addAll(options);
    command.add(UserProgram.class.getName());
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
