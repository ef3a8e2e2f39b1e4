package io.logloom.it.security;

import static io.logloom.it.harness.Product.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.coordination.Coordination;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.FieldDecorator;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Redaction, the decorators and the vault, as an admin and an auditor use them. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
final class RedactionIT {
  private static final Path LISTS =
      Product.SOURCE.resolve("core/src/test/resources/io/logloom/core/redact");

  private static RunningSandbox sandbox;
  private static Product logloom;

  @BeforeAll
  static void start() throws IOException {
    Path plugins = Product.newDirectory("plugins-");
    String entry = FieldDecorator.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(plugins.resolve("stamp.jar")));
        InputStream bytes = FieldDecorator.class.getResourceAsStream("/" + entry)) {
      jar.putNextEntry(new JarEntry(entry));
      bytes.transferTo(jar);
    }
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("redaction with spaces "),
            "--set",
            "log.decorator.lib.dir=" + plugins,
            "--set",
            "log.pipeline.cdap.dir.permissions=755");
    logloom = sandbox.logloom();
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  @Order(0)
  void aTopicThatMayBeAnothersIsTrimmedOnlyOnceItIsHandedOver() throws IOException {
    send("doomed/shop/till", "password=deleted-soon");
    try (Coordination zooKeeper = sandbox.zooKeeper()) {
      zooKeeper.delete("/topic");
    }

    assertThat(logloom.succeed("doctor").out())
        .containsPattern("may be another's, so it is not trimmed; it holds \\d+ records since")
        .contains("logloom topic adopt --yes", "--operation Delete");
    assertThat(logloom.succeed("delete", "doomed", "--dry-run").err()).contains("is not trimmed");
    logloom.run("topic", "adopt").failedWith(2, "any other reader", "--yes");
    logloom.succeed("topic", "adopt", "--yes");
    assertThat(textInKafka()).contains("password=deleted-soon");
    assertThat(logloom.succeed("delete", "doomed", "--yes").err()).isEmpty();
  }

  /** The last, since trimming takes half a minute that the other tests can use. */
  @Test
  @Order(Integer.MAX_VALUE)
  void deletedTextLeavesKafka() {
    eventually().until(() -> !textInKafka().contains("password=deleted-soon"));

    assertThat(sandbox.messages("doomed")).isEmpty();
    assertThat(sandbox.status().findValues("gaps")).isNotEmpty().allMatch(JsonNode::isEmpty);
  }

  @Test
  void anAuditorFindsAKnownValueUnderEveryKeyAndIsRecorded() throws IOException {
    send("audit/shop/before", "password=tr0ub4dor");
    logloom.succeed("decorators", "rotate-key");
    send("audit/shop/after", "password=tr0ub4dor");
    logloom.succeed("flush");

    assertThat(sandbox.messages("audit"))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(message -> message.matches("password=\\[redacted:password:\\w{16}]"));
    assertThat(logloom.succeed("search", digest("tr0ub4dor"), "--count").out()).isEqualTo("2\n");
    assertThat(logloom.succeed("leaks", "audit").out())
        .containsPattern("1 +password +audit/shop/after +shop.Till");
    String id = sandbox.logs("audit/shop/after").get(0).path("id").asText();
    assertThat(logloom.succeed("vault", "search", "id:" + id).out()).contains("password=tr0ub4dor");
    assertThat(logloom.succeed("vault", "reads").out()).contains("search 'id:" + id, "digests ");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(sandbox.directory().resolve("logs-vault"))))
        .isEqualTo("rwx------");
  }

  @Test
  void aDigestHoldsInOneNamespaceAndAnAuditorFindsThemAll() throws IOException {
    send("ada/shop/till", "password=c0rrect-horse");
    send("eve/guess/guess", "password=c0rrect-horse");

    assertThat(sandbox.messages("eve"))
        .hasSize(1)
        .doesNotContainAnyElementsOf(sandbox.messages("ada"));
    assertThat(logloom.succeed("search", digest("c0rrect-horse"), "--count").out())
        .isEqualTo("2\n");
  }

  @Test
  void theLabelledLinesLoseTheirSecretsAndNothingElse() throws IOException {
    List<String> secrets = labelled("secrets-to-hide.txt");
    List<String> harmless = labelled("text-to-keep.txt");
    send("hide/list/lines", secrets.toArray(String[]::new));
    send("keep/list/lines", harmless.toArray(String[]::new));
    // As a container prints them, with no header to hold an event's lines together.
    Path stdout = Files.write(Product.newDirectory("printed-").resolve("stdout"), secrets);
    logloom.succeed("import", stdout, LISTS.resolve("secrets.log"), "--namespace", "hide");

    assertThat(sandbox.messages("keep")).isEqualTo(harmless);
    assertThat(sandbox.messages("hide/list")).hasSameSizeAs(secrets);
    assertThat(logloom.succeed("logs", "hide", "--since", "all", "--format", "json").out())
        .contains("Failed to read password: java.io.IOException:", "\"file\":\"stdout\"")
        .doesNotContain("S3CR3T", "Otter");
  }

  @Test
  void aChainChangesLiveAndOutlivesZooKeepersData() throws Exception {
    set("- plugin: no.Such").failedWith(2, "Cannot load the plug-in no.Such");
    set("- redact: cards").failedWith(2, "Line 1");
    set("""
        - {drop: heartbeat, in: clinic}
        - {redact: card, in: clinic}
        - {plugin: %s, with: {stamp: seen}, in: clinic}
        """
            .formatted(FieldDecorator.class.getName()))
        .succeeded();
    try (Coordination zooKeeper = sandbox.zooKeeper()) {
      zooKeeper.client().delete().forPath("/decorators");
    }
    send("clinic/desk/pay", "heartbeat", "paid with 4111 1111 1111 1111");
    logloom.succeed("flush");

    assertThat(sandbox.logs("clinic"))
        .singleElement()
        .asString()
        .contains("paid with [redacted:card:", "\"stamp\":\"seen\"");
    assertThat(logloom.succeed("search", digest("4111-1111-1111-1111"), "--count").out())
        .isEqualTo("1\n");
    assertThat(logloom.succeed("decorators").out())
        .contains("# Dropped 1: drop heartbeat in clinic", "- redact: card");
  }

  private static String textInKafka() throws IOException {
    try (Kafka kafka = Kafka.of(sandbox)) {
      return kafka.text();
    }
  }

  private static List<String> labelled(String list) throws IOException {
    return Files.readAllLines(LISTS.resolve(list)).stream()
        .map(line -> line.replace("\\n", "\n").replace("\\t", "\t"))
        .toList();
  }

  private static Outcome set(String yaml) throws IOException {
    return logloom.run(
        "decorators",
        "set",
        Files.writeString(Product.newDirectory("chain-").resolve("chain.yml"), yaml));
  }

  private static String digest(String value) {
    try (var pipe =
        logloom.startThrough(
            Path.of("sh"),
            "-c",
            "echo \"$1\" | \"$0\" vault digest",
            Product.HOME.resolve("bin/logloom"),
            value)) {
      return pipe.await().succeeded().out().strip();
    }
  }

  private static void send(String stream, String... messages) throws IOException {
    String lines =
        Arrays.stream(messages)
            .map(message -> "2026-03-01 10:00:00,000 INFO [main] shop.Till: " + message + "\n")
            .collect(joining());
    Path file = Files.writeString(Product.newDirectory("secrets-").resolve("till.log"), lines);
    StreamId id = StreamId.parse(stream);
    logloom.succeed(
        "import",
        file,
        "--namespace",
        id.namespace(),
        "--app",
        id.application(),
        "--program",
        id.program());
  }
}
