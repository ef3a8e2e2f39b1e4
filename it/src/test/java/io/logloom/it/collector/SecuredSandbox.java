package io.logloom.it.collector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.Json;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.FileLinesLogger;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A sandbox that wants tokens, and the senders that a user would point at it. */
record SecuredSandbox(RunningSandbox sandbox, String adminToken) implements AutoCloseable {
  static SecuredSandbox start(Path directory, String... options) throws IOException {
    RunningSandbox sandbox =
        RunningSandbox.start(
            directory,
            Stream.concat(Stream.of("--set=security.enabled=true"), Stream.of(options))
                .toArray(String[]::new));
    return new SecuredSandbox(
        sandbox, Files.readString(directory.resolve("master/admin.token")).strip());
  }

  static Path file(String name, String content) throws IOException {
    return Files.writeString(Product.newDirectory("sent-").resolve(name), content);
  }

  Product as(String token) {
    return sandbox.logloom().with("LOGLOOM_TOKEN", token);
  }

  Product admin() {
    return as(adminToken);
  }

  /** A new token with these grants. */
  String token(String... grants) throws IOException {
    String path = "/v3/tokens?service=test&grant=" + String.join("&grant=", grants);
    return Json.MAPPER.readTree(post(adminToken, path, "").body()).path("token").asText();
  }

  HttpResponse<String> post(String token, String path, String body) {
    return new Http(sandbox.url()).post(path, body, "Authorization", "Bearer " + token);
  }

  /** What an admin gets. */
  String get(String path) throws IOException {
    URLConnection http = URI.create(sandbox.url() + path).toURL().openConnection();
    http.setRequestProperty("Authorization", "Bearer " + adminToken);
    try (InputStream answer = http.getInputStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }

  /** Oldest first. */
  List<String> messages(String target) throws IOException {
    return Fixtures.messages(Outcome.parseLines(get("/v3/logs?target=" + target)));
  }

  /** Logs a line from a JVM that has the Java agent, and spools in the directory. */
  Outcome java(Product shell, Path spool, String stream, String line) throws IOException {
    StreamId id = StreamId.parse(stream);
    return Fixtures.run(
        shell,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        List.of(admin().succeed("jvm-options").out().strip().split(" ")),
        "-XX:TieredStopAtLevel=1",
        "-Dlogloom.namespace=" + id.namespace(),
        "-Dlogloom.application=" + id.application(),
        "-Dlogloom.program=" + id.program(),
        "-Dlogloom.spool.dir=" + spool,
        "-Dlogloom.flush.timeout.ms=10000",
        List.of(
            "-cp",
            Product.SOURCE.resolve("it/target/test-classes"),
            FileLinesLogger.class.getName()),
        file("line", line));
  }

  static Outcome python(Product shell, String line) throws IOException {
    return Fixtures.run(
        shell.with("PYTHONPATH", Product.HOME.resolve("clients/python")),
        "/usr/bin/python3",
        "-Bc",
        "import logging, sys, logloom; logging.root.addHandler(logloom.LogloomHandler(program='python')); logging.error(open(sys.argv[1]).read())",
        file("line", line));
  }

  /** With a trace of its commands. */
  static Outcome bash(Product shell, String line) throws IOException {
    return Fixtures.run(
        shell.with("LOGLOOM_PROGRAM", "bash").with("LOGLOOM_TIMEOUT", 60),
        "bash",
        "-euxc",
        "source \"$0\"; logloom_error \"$(<\"$1\")\"",
        Product.HOME.resolve("clients/bash/logloom.sh"),
        file("line", line));
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
