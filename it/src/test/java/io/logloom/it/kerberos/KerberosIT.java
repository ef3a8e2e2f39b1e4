package io.logloom.it.kerberos;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.it.cluster.Release;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Site;
import io.logloom.it.jobs.JobClients;
import io.logloom.it.programs.DirectoryLister;
import io.logloom.it.programs.Programs;
import io.logloom.it.programs.Quitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One story on a cluster whose tickets and tokens last a minute. The tests build on each other. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KerberosIT {
  private static final Duration LIFETIME = Duration.ofMinutes(1);
  private static final String VISITOR = "default/shop/visitor";
  private static final String SERVICE_ONLY = "sasl:logloom=cdrwa";

  private static RunningSandbox cluster;
  private static Path directory;
  private static Product edge;
  private static Product logloom;
  private static Container firstSaver;
  private static Instant saversFirstTokenEnd;
  private static Instant visitorStart;
  private static String visitorApplication;

  @BeforeAll
  static void startCluster() throws IOException {
    directory = Product.newDirectory("kerberos-");
    cluster =
        RunningSandbox.start(
            JobClients.forMapReduce(),
            directory,
            "--kerberos=" + LIFETIME.toSeconds(),
            "--set=log.saver.container.memory.mb=768",
            "--set=collector.container.memory.mb=512");
    edge =
        Product.packaged()
            .with("KRB5_CONFIG", kerberos("krb5.conf"))
            .with("LOGLOOM_CONF_DIR", directory.resolve("conf"))
            .with("HADOOP_CONF_DIR", directory.resolve("conf"))
            .with("LOGLOOM_LOG_DIR", directory.resolve("master-logs"));
    logloom = edge.with("LOGLOOM_URL", edge.succeed("master", "start").find("http://[\\d.:]+"));
    firstSaver = awaitSaverOtherThan(0);
    saversFirstTokenEnd = firstSaver.tokenEnd();
    patiently().until(() -> !status().path("collectors").findValues("url").isEmpty());
  }

  @AfterAll
  static void stopCluster() {
    try (RunningSandbox running = cluster) {
      if (edge != null) {
        edge.run("master", "stop");
      }
    }
  }

  @Test
  @Order(1)
  void programRunsAsItsUserWithNothingOfTheService() throws Exception {
    List<Object> options = new ArrayList<>(List.of("--user", "alice"));
    try (Stream<Path> jars = Files.list(Product.HOME.resolve("lib/container"))) {
      jars.filter(jar -> !jar.toString().matches(".*(SNAPSHOT|kafka|parquet|netty|zstd)[^/]*"))
          .forEach(jar -> options.addAll(List.of("--jar", jar)));
    }
    options.addAll(List.of("--", "/user/alice", "/logloom/logs", "/logloom/twill", "/user/bob"));

    visitorApplication =
        run("visitor", DirectoryLister.class, options).succeeded().find("application_\\w+");
    awaitMessage(VISITOR, "/user/bob is closed");
    visitorStart = Instant.now();

    assertThat(messages(VISITOR))
        .contains(
            "/user/alice has 1 entries", "/logloom/logs is closed", "/logloom/twill is closed");
    assertThat(holdsAKeyOrItsPath(firstSaver)).isTrue();
    for (int number = 1; number <= 2; number++) {
      Container container = Container.of(directory, visitorApplication, 1, number);
      assertThat(container.hdfsToken().getOwner()).hasToString("alice");
      assertThat(holdsAKeyOrItsPath(container)).as("container %d", number).isFalse();
    }
  }

  @Test
  @Order(2)
  void znodesAreTheServicesButForTheRunsOwn() throws Exception {
    Map<String, String> acls = Znodes.acls(directory.resolve("zookeeper"), "/logloom");

    assertThat(acls.keySet())
        .anyMatch(path -> path.matches("/logloom/twill/logloom.log.saver/.*/runnables/.+"))
        .anyMatch(path -> path.matches("/logloom/launches/.*/runnables/.+"));
    acls.forEach((path, acl) -> assertThat(acl).as(path).isEqualTo(SERVICE_ONLY + othersAt(path)));
  }

  @Test
  @Order(3)
  void programsCannotRunAsTheServiceOrAsAnyoneElse() throws IOException {
    run("no", Quitter.class, List.of()).failedWith(2, "--user");
    run("no", Quitter.class, List.of("--user", "logloom")).failedWith(2, "Logloom's own user");
    assertThat(run("no", Quitter.class, List.of("--user", "hadoop")).err())
        .contains("not allowed to impersonate hadoop", "hadoop.proxyuser");
  }

  @Test
  @Order(4)
  void programReportsHowItEnded() throws IOException {
    Outcome run = run("quitter", Quitter.class, List.of("--user", "bob", "--wait"));

    run.failedWith(1, "instance 0 exited with status 1");
  }

  @Test
  @Order(5)
  void kafkaTakesLogsOnlyFromWhomItsAclsName() throws IOException {
    importAs("alice", "before the lifetimes").succeeded();
    assertThat(messages("default/file")).containsExactly("before the lifetimes");

    assertThat(importAs("bob", "from bob").err()).contains("TopicAuthorizationException");
  }

  @Test
  @Order(6)
  void programOutlivesItsTokensAndItsCollectorAndTakesLevels() {
    // The next collector gets another port.
    String collector = status().at("/collectors/0").required("container").asText();
    Product.signal("KILL", Container.withId(directory, collector).pid());
    awaitPast(visitorStart.plus(LIFETIME));

    logloom.succeed("level", VISITOR, "shop.visitor=DEBUG");

    awaitMessage(VISITOR, "My home has 1 entries");
    assertThat(logloom.succeed("programs", "stop", VISITOR).out()).contains("STOPPED");
  }

  @Test
  @Order(7)
  void savingGoesOnPastTheLifetimesAlsoInNewContainers() throws IOException {
    awaitPast(saversFirstTokenEnd.plus(LIFETIME));
    String application = status().path("application").asText();
    assertThat(status().at("/savers/0/pid").asLong()).isEqualTo(firstSaver.pid());
    assertSaves("by the first saver");

    Instant killed = Instant.now();
    Product.signal("KILL", firstSaver.pid());
    Container second = awaitSaverOtherThan(firstSaver.pid());
    assertThat(second.tokenEnd()).isAfter(killed);

    killed = Instant.now();
    Product.signal("KILL", Container.of(directory, application, 1, 1).pid());
    Container third = awaitSaverOtherThan(second.pid());
    assertThat(third.tokenEnd()).isAfter(killed);
    assertThat(status().at("/savers/0/container").asText())
        .startsWith(application.replace("application", "container") + "_02_");
    assertSaves("under the second application master");
    assertThat(messages("default/file"))
        .containsExactlyInAnyOrder(
            "before the lifetimes", "by the first saver", "under the second application master");
  }

  @Test
  @Order(8)
  void unchangedMapReduceJobIsReadWhileItRuns() throws Exception {
    String agent = logloom.succeed("jvm-options").out().strip();
    Path gate = Product.newDirectory("gate-").resolve("open");
    Product alice =
        Product.packaged()
            .with("JAVA_TOOL_OPTIONS", "-Djava.security.krb5.conf=" + kerberos("krb5.conf"))
            .with("KRB5PRINCIPAL", "alice")
            .with("KRB5KEYTAB", kerberos("alice.keytab"));

    String job =
        new JobClients(directory.resolve("conf"), Release.HADOOP, alice).mapReduce(gate, 0, agent);

    awaitMessage(job, "The task has begun");
    Files.createFile(gate);
    awaitMessage(job, "The task is done");
    assertThat(events(job)).allMatch(event -> event.path("namespace").asText().equals("alice"));
    patiently().until(() -> logloom.run("why", job).out().contains("It succeeded."));
  }

  @Test
  @Order(9)
  void doctorFindsAllWellAndThenAKeytabAndATopicThatAllCanRead() throws Exception {
    assertThat(logloom.succeed("doctor").out())
        .contains("logloom/localhost@EXAMPLE.COM logs in", "is ours", "let User:logloom read it");

    Files.setPosixFilePermissions(
        kerberos("logloom.keytab"), PosixFilePermissions.fromString("rw-r--r--"));
    KafkaAcls.letAnyoneRead(kerberos(""), cluster.port("kafka"));
    Outcome doctor = logloom.run("doctor");

    assertThat(doctor.status()).isNotZero();
    assertThat(doctor.out())
        .contains("everyone can read", "mode 600")
        .containsPattern("Readers +FAILED +Anyone can read topic logs.user-v2.*User:\\*");
  }

  @Test
  @Order(10)
  void aNewInstallationRefusesThatTopic() throws IOException {
    Path conf = Product.newDirectory("second-");
    new Site(conf.resolve("logloom-site.xml"))
        .copy(directory.resolve("conf/logloom-site.xml"))
        .set("zookeeper.quorum", "localhost:" + cluster.port("zookeeper") + "/second");

    edge.with("LOGLOOM_CONF_DIR", conf)
        .with("LOGLOOM_LOG_DIR", conf)
        .run("master", "start")
        .failedWith(1, "Anyone can read topic logs.user-v2", "kafka-acls.sh");
  }

  @Test
  @Order(11)
  void masterNamesAKeytabOfAnotherPrincipal() throws IOException {
    edge.succeed("master", "stop");
    Files.write(kerberos("logloom.keytab"), Files.readAllBytes(kerberos("bob.keytab")));

    edge.run("master", "start").failedWith(1, "has no key for logloom/localhost@EXAMPLE.COM");
  }

  private static String othersAt(String path) {
    if (path.matches("/logloom(/collector(/directory(/.*)?)?)?")) {
      return " world:anyone=r";
    } else if (path.matches("/logloom/launches/[^/]+/twill(/.*)?")) {
      return " digest=cdrwa";
    } else if (path.matches("/logloom/runs/[^/]+/\\d+")) {
      return " digest=rw";
    }
    return path.matches("/logloom/levels/runs/[^/]+") ? " digest=r" : "";
  }

  private static boolean holdsAKeyOrItsPath(Container container) throws IOException {
    String keys = Files.readString(kerberos("logloom.keytab"), ISO_8859_1);
    for (Path file : container.files()) {
      if (!file.toString().endsWith(".jar")) {
        String content = Files.readString(file, ISO_8859_1);
        if (Stream.of(keys, "logloom.keytab", "kafka.client.").anyMatch(content::contains)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A flush returns only when the saver has written to HDFS and committed in ZooKeeper. */
  private static void assertSaves(String line) throws IOException {
    importAs("alice", line).succeeded();
    logloom.succeed("flush");
    logloom.succeed("verify");
  }

  private static Outcome importAs(String user, String line) throws IOException {
    Path files = Product.newDirectory("import-");
    String login =
        "kerberos.principal=%s\nkerberos.keytab=%s\n".formatted(user, kerberos(user + ".keytab"));
    Path config = files.resolve("kafka.properties");
    Files.writeString(config, Files.readString(kerberos("kafka.properties")) + login);
    Path log = Files.writeString(files.resolve("shop.log"), line + "\n");
    return logloom.with("LOGLOOM_KAFKA_CONFIG", config).run("import", log, "--app", "file");
  }

  private static Outcome run(String program, Class<?> main, List<?> options) throws IOException {
    List<?> what = List.of("--jar", Programs.jar(Map.of()), "--main", main.getName());
    return logloom.run(
        "run", "--app", "shop", "--program", program, "--memory", 512, what, options);
  }

  private static Container awaitSaverOtherThan(long pid) {
    JsonNode saver =
        patiently()
            .until(
                () -> status().at("/savers/0"),
                found ->
                    found.path("pid").asLong(pid) != pid && !found.path("partitions").isEmpty());
    return Container.withId(directory, saver.path("container").asText());
  }

  private static JsonNode status() {
    return logloom.run("status", "--format", "json").jsonLines().get(0);
  }

  private static void awaitPast(Instant time) {
    eventually().until(() -> Instant.now().isAfter(time));
  }

  private static void awaitMessage(String target, String message) {
    patiently().untilAsserted(() -> assertThat(messages(target)).contains(message));
  }

  private static List<String> messages(String target) {
    return events(target).stream().map(event -> event.path("message").asText()).toList();
  }

  private static List<JsonNode> events(String target) {
    return logloom.succeed("logs", target, "--format", "json").jsonLines();
  }

  /** Each look starts a JVM, and the containers need the processor more. */
  private static ConditionFactory patiently() {
    return eventually().pollInterval(Duration.ofSeconds(3));
  }

  private static Path kerberos(String file) {
    return directory.resolve("kerberos").resolve(file);
  }
}
