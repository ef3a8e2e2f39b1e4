package io.logloom.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A sandbox on a free port, ready for use. */
public record RunningSandbox(Path directory, Command command) implements AutoCloseable {
  private static final Pattern MASTER = Pattern.compile("Master +(https?://\\S+)");

  public static RunningSandbox start(Path directory, String... options) {
    return start(Product.packaged(), directory, options);
  }

  public static RunningSandbox start(Product product, Path directory, String... options) {
    List<String> all = new ArrayList<>(List.of(options));
    // A harvester is two more JVMs, and only the tests that set its number need one.
    if (all.stream().anyMatch(option -> option.matches("--yarn|--kerberos.*"))
        && all.stream().noneMatch(option -> option.contains("harvester.num.instances="))) {
      all.addAll(List.of("--set", "harvester.num.instances=0"));
    }
    return ready(directory, product.start("sandbox", "--dir", directory, "--port", 0, all));
  }

  /** Waits for a sandbox that the caller has started. */
  public static RunningSandbox ready(Path directory, Command command) {
    try {
      Product.eventually()
          .pollInterval(Duration.ofMillis(50))
          .until(() -> command.outSoFar().contains("is ready") || !command.process().isAlive());
      assertThat(command.process().isAlive()).as(() -> command.await().toString()).isTrue();
      return new RunningSandbox(directory, command);
    } catch (RuntimeException | AssertionError e) {
      command.close();
      throw e;
    }
  }

  public String url() {
    Matcher master = MASTER.matcher(command.outSoFar());
    assertThat(master.find()).as("The sandbox names its master").isTrue();
    return master.group(1);
  }

  /** The command line, pointed at this sandbox. */
  public Product logloom() {
    return Product.packaged().with("LOGLOOM_URL", url());
  }

  /** The master's answer to a GET. */
  public String fetch(String path) throws IOException {
    try (InputStream answer = URI.create(url() + path).toURL().openStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }

  /** The port of {@code kafka} or {@code zookeeper}. */
  public String port(String server) throws IOException {
    Properties ports = new Properties();
    try (InputStream file = Files.newInputStream(directory.resolve("ports.properties"))) {
      ports.load(file);
    }
    return ports.getProperty(server);
  }

  /** A session of its own, for the caller to close. */
  public Coordination zooKeeper() throws IOException {
    String quorum = "127.0.0.1:" + port("zookeeper");
    return Coordination.connect(Settings.of(Map.of("zookeeper.quorum", quorum)));
  }

  /** Of a sandbox with YARN. */
  public Settings settings() {
    return Settings.load(directory.resolve("conf"), Map.of());
  }

  /** Of a sandbox with YARN. */
  public Configuration hadoop() throws IOException {
    Configuration hadoop = new Configuration();
    for (String site : List.of("core-site.xml", "hdfs-site.xml")) {
      hadoop.addResource(directory.resolve("conf").resolve(site).toUri().toURL());
    }
    return hadoop;
  }

  public JsonNode status() {
    return logloom().succeed("status", "--format", "json").jsonLines().get(0);
  }

  public List<JsonNode> logs(String target) {
    return logloom().succeed("logs", target, "--format", "json").jsonLines();
  }

  public List<String> messages(String target) {
    return logs(target).stream().map(event -> event.path("message").asText()).toList();
  }

  /** The sandbox's JVM and all below it. */
  public List<ProcessHandle> processes() {
    return Stream.concat(Stream.of(command.process()), command.process().descendants()).toList();
  }

  /** Presses Ctrl-C, and returns when the sandbox has ended. */
  public Outcome interrupt() {
    Product.signal("INT", command.process().pid());
    return command.await();
  }

  @Override
  public void close() {
    command.close();
  }
}
