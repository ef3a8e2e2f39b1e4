package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Command;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.programs.KafkaSettingsPrinter;
import io.logloom.it.programs.Plain;
import io.logloom.it.programs.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OtherJvmsIT {
  private static RunningSandbox sandbox;
  private static Product logloom;
  private static Path jar;

  @BeforeAll
  static void startSandbox() throws IOException {
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("jvms-"), "--set", "kafka.client.retry.backoff.ms=123");
    logloom = sandbox.logloom();
    jar = Programs.jar(Map.of());
  }

  @AfterAll
  static void stopSandbox() {
    sandbox.close();
  }

  @Test
  void jvmSendsThroughTheCollectorAndTakesTheLevelsOfItsStream() {
    String stream = "default/Plain/Plain";
    String options = logloom.succeed("jvm-options", "--collectors").out().strip();
    assertThat(options).doesNotContain("brokers");
    try (Command program =
        Product.packaged()
            .startThrough(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                List.of(options.split(" ")),
                List.of("-cp", jar, Plain.class.getName(), "one", "two"))) {
      eventually()
          .untilAsserted(() -> assertThat(sandbox.messages(stream)).containsExactly("one", "two"));

      eventually().until(() -> logloom.run("level", stream, "shop=DEBUG").status() == 0);
      eventually().untilAsserted(() -> assertThat(sandbox.messages(stream)).contains("detail"));
      assertThat(logloom.succeed("level", stream).out()).contains("shop", "DEBUG");
    }
  }

  @Test
  void programInheritsKafkasClientSettingsButNotAsSystemProperties() {
    List<String> names = List.of("--app", "test", "--program", "heir");
    logloom.succeed(
        "run", names, "--jar", jar, "--main", KafkaSettingsPrinter.class.getName(), "--wait");

    assertThat(sandbox.messages("default/test/heir"))
        .contains("client {retry.backoff.ms=123}")
        .filteredOn(message -> message.startsWith("properties"))
        .singleElement()
        .asString()
        .contains("logloom.instance")
        .doesNotContain("kafka.client");
  }

  @Test
  void schemaIsPrintedInEachEnginesOwnWords() {
    String location = "'file:" + sandbox.directory().resolve("logs") + "'";

    assertThat(logloom.succeed("schema", "hive", "--database", "Ops").out())
        .startsWith("CREATE EXTERNAL TABLE IF NOT EXISTS `ops`.`logs` (")
        .contains("`fields` MAP<STRING, STRING>\n)", "LOCATION " + location)
        .containsOnlyOnce("`namespace`");
    assertThat(logloom.succeed("schema", "trino", "--table", "events").out())
        .contains("\"day\" DATE,\n  \"namespace\" VARCHAR\n)", "external_location = " + location)
        .endsWith("sync_partition_metadata('default', 'events', 'FULL');\n");
  }

  @Test
  void mistakesInTheCommandsAreNamed() {
    logloom.run("schema", "oracle").failedWith(2, "spark, hive or trino", "'oracle'");
    logloom.run("schema", "--table", "a`; DROP").failedWith(2, "letters, digits");
    logloom.run("jvm-options", "--jar", "/my jars/a.jar").failedWith(2, "give --jar");
    logloom.run("level", "application_1_0999", "DEBUG").failedWith(2, "no run");
  }
}
