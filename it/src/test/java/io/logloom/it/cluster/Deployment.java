package io.logloom.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.MasterClient;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.Sockets;
import io.logloom.it.programs.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Logloom on a cluster's edge node, set up by the steps of docs/operate/deployment.md and
 * docs/send/jobs.md.
 */
final class Deployment implements AutoCloseable {
  private final Cluster cluster;
  private final Path directory;
  private UnpackedTarball edge;
  private String url;
  private Path token;

  /** Unpacks the tarball into the directory. */
  Deployment(Cluster cluster, Path directory) throws IOException {
    this.cluster = cluster;
    this.directory = directory;
    Path conf = cluster.hadoop.conf;
    edge =
        UnpackedTarball.into(directory)
            .with("ON_EDGE", true)
            .with("HADOOP_CONF_DIR", conf)
            .with("LOGLOOM_CONF_DIR", conf);
    edge =
        Files.exists(conf.resolve("krb5.conf"))
            ? edge.with("KRB5_CONFIG", conf.resolve("krb5.conf"))
            : edge.with("HADOOP_USER_NAME", Cluster.SERVICE);
    cluster.logloom.set("router.bind.port", Sockets.freePort());
  }

  /** The first start fails, and its advice is followed to the letter. */
  void startMaster() throws IOException {
    Outcome refused = edge.run("master", "start");
    List<String> advice =
        Pattern.compile("(?<=hdfs dfs ).*")
            .matcher(refused.err())
            .results()
            .map(MatchResult::group)
            .toList();
    assertThat(refused.status()).as("%s", refused).isEqualTo(1);
    assertThat(advice).containsExactly("-mkdir -p /logloom", "-chown logloom /logloom");
    for (String arguments : advice) {
      cluster.hadoop.dfs(List.of(arguments.split(" ")));
    }

    Outcome started = edge.succeed("master", "start");
    // By the name that its ticket is for.
    url = "http://" + Machine.HOST + started.find("(?<=http://127.0.0.1):\\d+");
    token = Path.of(started.find("(?<=The admin token is in ).+"));
    edge = edge.with("LOGLOOM_URL", url).with("LOGLOOM_TOKEN_FILE", token);
  }

  /** "Every job on the cluster". Returns once the NodeManagers run. */
  void addAgentToNodes() throws Exception {
    Path jar = agentJar();
    if (cluster.hadoop.release.isBefore("3.2")) {
      cluster.hadoop.export(
          "LOGLOOM_JVM_OPTIONS", succeed("jvm-options", "--jar", jar).out().strip());
      cluster.hadoop.yarn.set(
          "yarn.nodemanager.admin-env",
          "MALLOC_ARENA_MAX=$MALLOC_ARENA_MAX,JAVA_TOOL_OPTIONS=$LOGLOOM_JVM_OPTIONS");
    } else {
      Outcome property = succeed("jvm-options", "--for", "yarn", "--jar", jar);
      cluster.hadoop.yarn.set(
          property.find("(?<=<name>)[^<]*"), property.find("(?<=<value>)[^<]*"));
    }
    cluster.yarn.startNodes();
  }

  /** The Java agent's jar, where the nodes have it. */
  Path agentJar() throws IOException {
    Path jar = directory.resolve("appender.jar");
    if (Files.notExists(jar)) {
      try (var jars = Files.list(edge.home().resolve("lib/appender"))) {
        Files.copy(jars.findFirst().orElseThrow(), jar);
      }
    }
    return jar;
  }

  /** The lines for {@code spark-defaults.conf}. */
  String sparkDefaults() throws IOException {
    return succeed("jvm-options", "--for", "spark", "--jar", agentJar()).out();
  }

  /** The command on a node, for a user who may read containers' logs. */
  Product node() {
    return Product.packaged().with("LOGLOOM_URL", url).with("LOGLOOM_TOKEN_FILE", token);
  }

  /**
   * Has someone run {@code logloom job-token}, and returns the shell that jobs are submitted in.
   */
  Product withJobToken(UnpackedTarball caller, Object... options) throws IOException {
    // The home directory has a comma.
    caller.run("job-token", List.of(options), "--out", file("token")).failedWith(2, "comma");
    Path open = Files.createDirectory(directory.resolve("tokens"));
    Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxrwxrwx"));
    Outcome made = caller.succeed("job-token", List.of(options), "--out", open.resolve("token"));
    return cluster.user().with("HADOOP_TOKEN_FILE_LOCATION", made.out().strip());
  }

  Outcome succeed(Object... arguments) {
    return edge.succeed(arguments);
  }

  UnpackedTarball edge() {
    return edge;
  }

  /** For questions that are asked too often to start a JVM for each. */
  MasterClient client() throws IOException {
    return new MasterClient(url, Files.readString(token).strip());
  }

  List<JsonNode> logs(String target) {
    return succeed("logs", target, "--format", "json").jsonLines();
  }

  Command follow(String target) {
    return edge.start("logs", target, "--follow", "--tail", 100_000, "--format", "json");
  }

  /** The words of {@code logloom run} for one of the tests' programs, as {@code shop/CLASS}. */
  List<Object> run(Class<?> main, Object... options) throws IOException {
    Path jar = file("programs.jar");
    if (Files.notExists(jar)) {
      Files.copy(Programs.jar(Map.of()), jar);
    }
    List<Object> names = List.of("--app", "shop", "--program", main.getSimpleName());
    return List.of("run", names, "--jar", jar, "--main", main.getName(), List.of(options));
  }

  /** A file that the user who runs Logloom can read and write. */
  Path file(String name) {
    return edge.userHome().resolve(name);
  }

  @Override
  public void close() {
    edge.run("master", "stop");
  }
}
