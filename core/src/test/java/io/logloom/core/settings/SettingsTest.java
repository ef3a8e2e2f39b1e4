package io.logloom.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @TempDir Path conf;

  @Test
  void defaultsAreCdapsButForTheRootAndTheMostSavers() {
    Settings settings = Settings.of(Map.of());

    assertThat(settings.toMap())
        .containsEntry("log.collection.root", "/logloom/logs")
        .containsEntry("log.kafka.topic", "logs.user-v2")
        .containsEntry("log.publish.num.partitions", "10")
        .containsEntry("log.saver.container.memory.mb", "1024")
        .containsEntry("log.saver.container.num.cores", "2")
        .containsEntry("log.pipeline.cdap.file.max.size.bytes", "104857600");
    assertThat(settings.get(StoreSettings.SEAL_AGE)).isEqualTo(Duration.ofHours(6));
    assertThat(settings.get(StoreSettings.FILE_PERMISSIONS)).hasToString("rw-------");
    assertThat(settings.get(StoreSettings.DIRECTORY_PERMISSIONS)).hasToString("rwx------");
    assertThat(SaverSettings.mostInstances(settings, 24)).isEqualTo(24);
  }

  @Test
  void ourFileWinsOverCdapsAndVariablesExpand() throws IOException {
    site("cdap-site.xml", "log.kafka.topic", "old", "root.namespace", "cdap", "app.ssl.port", "1");
    site("logloom-site.xml", "log.kafka.topic", " logs-${site} ", "site", "east");

    Settings settings = Settings.load(conf, Map.of("kafka.client.security.protocol", "SSL"));

    assertThat(settings.get(KafkaSettings.TOPIC)).isEqualTo("logs-east");
    assertThat(settings.get(StoreSettings.ROOT)).isEqualTo("/cdap/logs");
    assertThat(settings.withPrefix("kafka.client.")).isEqualTo(Map.of("security.protocol", "SSL"));
    assertThat(Settings.of(settings.toMap()).toMap()).isEqualTo(settings.toMap());
  }

  @Test
  void allMistakesAreReportedTogether() throws IOException {
    site(
        "logloom-site.xml",
        "log.saver.num.instances",
        "11",
        "log.saver.container.num.cores",
        "two",
        "log.publish.partition.key",
        "host",
        "log.kafka.topik",
        "logs");

    assertThatThrownBy(() -> Settings.load(conf, Map.of()))
        .isInstanceOf(InvalidSettingsException.class)
        .hasMessageContainingAll(
            "log.saver.num.instances is '11'; it must be from 1 to 10",
            "log.saver.container.num.cores is 'two'; it must be a whole number from 1 to 1024",
            "log.publish.partition.key is 'host'; it must be program or application",
            "log.kafka.topik is not a setting; did you mean log.kafka.topic?");
  }

  @Test
  void brokenXmlNamesTheFileAndLine() throws IOException {
    Files.writeString(conf.resolve("logloom-site.xml"), "<configuration>\n<property>\n</oops>");

    assertThatThrownBy(() -> Settings.load(conf, Map.of()))
        .hasMessageContainingAll("logloom-site.xml cannot be read", "[3,");
  }

  @Test
  void kerberosIsAlsoReadFromCdapsKeysAndWithThisHostsName() throws IOException {
    site(
        "cdap-site.xml",
        "cdap.master.kerberos.principal",
        "cdap/_HOST@EXAMPLE.COM",
        "cdap.master.kerberos.keytab",
        "/cdap.keytab");
    site("logloom-site.xml", "kerberos.keytab", "/logloom.keytab");
    String host = InetAddress.getLocalHost().getCanonicalHostName().toLowerCase(Locale.ROOT);

    Settings settings = Settings.load(conf, Map.of());

    assertThat(settings.get(KerberosSettings.PRINCIPAL)).contains("cdap/" + host + "@EXAMPLE.COM");
    assertThat(settings.get(KerberosSettings.KEYTAB)).contains(Path.of("/logloom.keytab"));
  }

  private void site(String name, String... keysAndValues) throws IOException {
    StringBuilder xml = new StringBuilder("<configuration>");
    for (int i = 0; i < keysAndValues.length; i += 2) {
      xml.append(
          "<property><name>%s</name><value>%s</value></property>"
              .formatted(keysAndValues[i], keysAndValues[i + 1]));
    }
    Files.writeString(conf.resolve(name), xml + "</configuration>");
  }
}
