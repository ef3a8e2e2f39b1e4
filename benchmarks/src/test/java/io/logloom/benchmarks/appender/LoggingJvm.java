package io.logloom.benchmarks.appender;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.it.harness.Product;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A program with one appender, in a JVM that stays warm between trials. */
final class LoggingJvm implements AutoCloseable {
  final Path directory;
  private final Process process;

  /** The settings are the appender's system properties. It comes from the jar that users get. */
  LoggingJvm(
      SuiteContext context, MeasuredAppender contender, Path corpus, Map<String, String> settings)
      throws IOException {
    directory = context.newDirectory("program");
    String name = contender.configuration.startsWith("<") ? "logging.xml" : "logging.properties";
    Path file = Files.writeString(directory.resolve(name), contender.configuration);
    Path silent =
        Files.writeString(
            directory.resolve("silent.xml"), "<configuration><root level='OFF'/></configuration>");
    Map<String, Object> properties = new HashMap<>(settings);
    properties.put("logloom.spool.dir", directory);
    properties.put(Framework.LOGBACK.configurationProperty, silent);
    properties.put(
        contender.framework.configurationProperty,
        contender.framework == Framework.LOG4J1 ? file.toUri() : file);
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    properties.forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.addAll(
        List.of(
            "-Xms512m",
            "-Xmx512m",
            "-XX:+AlwaysPreTouch", // Or the first trials would pay for the heap's pages.
            "-cp",
            appenderJar() + File.pathSeparator + System.getProperty("java.class.path"),
            LoggingProgram.class.getName(),
            contender.framework.name(),
            corpus.toString()));
    process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  /** Writes a corpus for such JVMs to read. */
  static Path share(Corpus corpus, Path directory) throws IOException {
    Files.write(
        directory.resolve("corpus.tsv"),
        corpus.lines().stream()
            .map(
                line ->
                    String.join(
                        "\t",
                        Long.toString(line.millis()),
                        line.program(),
                        line.host(),
                        line.level().name(),
                        line.thread(),
                        line.logger(),
                        line.message()))
            .toList());
    return directory;
  }

  ProcessHandle process() {
    return process.toHandle();
  }

  void prepare(Workload workload) throws IOException {
    ask(workload.format());
  }

  /** Logs what was prepared. Returns the 99th percentile of a call's time. */
  Duration log() throws IOException {
    return Duration.ofNanos(Long.parseLong(ask("")));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private String ask(String order) throws IOException {
    process.outputWriter().append(order).append('\n').flush();
    String answer = process.inputReader().readLine();
    assertThat(answer).as("the logging program's answer").isNotNull();
    return answer;
  }

  private static Path appenderJar() throws IOException {
    try (Stream<Path> jars = Files.list(Product.HOME.resolve("lib/appender"))) {
      return jars.collect(MoreCollectors.onlyElement());
    }
  }
}
