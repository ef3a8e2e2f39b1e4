package io.logloom.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A running command. Closing it ends it, and all that it started. */
public final class Command implements AutoCloseable {
  private final List<String> words;
  private final Path output = Product.newDirectory("command-");
  private final Process process;

  Command(List<String> words, Map<String, String> environment) {
    this.words = words;
    List<String> line = new ArrayList<>(words);
    // A build that runs in the background ignores SIGINT, and its children would inherit that.
    if (System.getProperty("os.name").equals("Linux")) {
      line.addAll(0, List.of("env", "--default-signal=INT"));
    }
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(output.toFile())
            .redirectOutput(output.resolve("out").toFile())
            .redirectError(output.resolve("err").toFile());
    builder.environment().keySet().removeIf(name -> name.matches("(LOGLOOM|HADOOP)_.*"));
    builder.environment().put("JAVA_HOME", TestJava.HOME.toString());
    builder.environment().put("XDG_CACHE_HOME", Product.CACHE.toString());
    builder.environment().putAll(environment);
    try {
      process = builder.start();
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  /** The whole lines of standard output so far. */
  public String outSoFar() {
    return wholeLines(read("out"));
  }

  public String errSoFar() {
    return wholeLines(read("err"));
  }

  private static String wholeLines(String text) {
    return text.substring(0, text.lastIndexOf('\n') + 1);
  }

  public Outcome await() {
    assertThat(endsWithin(Product.PATIENCE.toSeconds()))
        .as("%s ends: %s", words, read("err"))
        .isTrue();
    return new Outcome(words, process.exitValue(), read("out"), read("err"));
  }

  private boolean endsWithin(long seconds) {
    CompletableFuture<Boolean> ended = process.onExit().thenApply(gone -> true);
    return ended.completeOnTimeout(false, seconds, TimeUnit.SECONDS).join();
  }

  private String read(String stream) {
    try {
      return new String(Files.readAllBytes(output.resolve(stream)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroy();
    if (!endsWithin(Product.PATIENCE.toSeconds())) {
      process.destroyForcibly();
    }
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
