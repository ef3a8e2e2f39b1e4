package io.logloom.benchmarks.shapes;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.Json;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * The manual's pipeline that keeps each application's events as text in HDFS, with its appender on
 * the root logger. Under a new name, it reads all that Kafka holds.
 */
final class ExamplePipeline {
  private final RunningSandbox sandbox;
  private final String name;
  private final Path file;

  ExamplePipeline(RunningSandbox sandbox, String name) {
    this.sandbox = sandbox;
    this.name = name;
    this.file = sandbox.directory().resolve("ext/logging/config/example.xml");
  }

  /** Returns once its appender has been given this many events. */
  void run(long events) throws IOException {
    String example = Files.readString(Product.HOME.resolve("docs/examples/by-application.xml"));
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        example
            .replace(">audit<", ">" + name + "<")
            .replace("<logger name=\"audit\" level=\"INFO\">", "<root level=\"TRACE\">")
            .replace("</logger>", "</root>"));
    sandbox.logloom().succeed("pipeline", "reload");
    Product.eventually().until(() -> delivered() >= events);
  }

  /** Stops it, and expects a line for each event in its files. */
  void finish(long events) throws IOException {
    Files.delete(file);
    sandbox.logloom().succeed("pipeline", "reload");
    Configuration hadoop = new Configuration();
    hadoop.addResource(sandbox.directory().resolve("conf/core-site.xml").toUri().toURL());
    try (FileSystem hdfs = FileSystem.newInstance(hadoop)) {
      Product.eventually()
          .ignoreExceptionsInstanceOf(IOException.class)
          .untilAsserted(() -> assertThat(lines(hdfs)).as("written lines").isEqualTo(events));
    }
  }

  private long delivered() throws IOException {
    return Json.MAPPER.readTree(sandbox.fetch("/v3/pipelines")).at("/pipelines/0/events").asLong();
  }

  private long lines(FileSystem hdfs) throws IOException {
    long lines = 0;
    for (FileStatus log :
        hdfs.globStatus(new org.apache.hadoop.fs.Path("/logloom/" + name + "/*/*/*"))) {
      try (BufferedReader text =
          new BufferedReader(
              new InputStreamReader(hdfs.open(log.getPath()), StandardCharsets.ISO_8859_1))) {
        lines += text.lines().count();
      }
    }
    return lines;
  }
}
