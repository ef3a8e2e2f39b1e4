package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaSecurityTest {
  private static final String LOGIN = "sasl.jaas.config";
  private static final Map<String, String> SASL = Map.of("security.protocol", "SASL_SSL");

  @TempDir Path directory;

  @Test
  void keytabBecomesALoginThatKafkaReadsBackAsItWas() {
    String keytab = "/my \"keys\"\\logloom.keytab";

    Map<String, String> client = KafkaSecurity.withLogin(SASL, "logloom/a@B", keytab);

    assertThat(options(client))
        .containsEntry("keyTab", keytab)
        .containsEntry("principal", "logloom/a@B");
    assertThat(client).containsEntry("sasl.kerberos.service.name", "kafka");
  }

  @Test
  void withoutAKeytabTheTicketsOfKinitAreUsed() {
    assertThat(options(KafkaSecurity.withLogin(SASL, "", "")))
        .containsEntry("useTicketCache", "true");
  }

  @Test
  void otherLoginsAreLeftAlone() {
    Map<String, String> scram =
        Map.of("security.protocol", "SASL_SSL", "sasl.mechanism", "SCRAM-SHA-512");
    Map<String, String> own = Map.of("security.protocol", "SASL_SSL", LOGIN, "mine");

    assertThat(KafkaSecurity.withLogin(Map.of(), "logloom", "/keytab")).isEmpty();
    assertThat(KafkaSecurity.withLogin(scram, "logloom", "/keytab")).isEqualTo(scram);
    assertThat(KafkaSecurity.withLogin(own, "logloom", "/keytab")).containsEntry(LOGIN, "mine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "security.protocol=SSL\nssl.truststore.location=/zoë\nacks=1\n",
        "\uFEFFsecurity.protocol = SSL \r\nssl.truststore.location=/zoë\r\nacks=1"
      })
  void fileIsReadAsEditorsSaveItAndSettingsWin(String content) throws IOException {
    Path file = Files.writeString(directory.resolve("kafka.properties"), content);
    Map<String, String> given = Map.of("kafka.config", file.toString(), "kafka.client.acks", "all");

    assertThat(KafkaSecurity.of(new PublisherSettings(given)))
        .isEqualTo(
            Map.of("security.protocol", "SSL", "ssl.truststore.location", "/zoë", "acks", "all"));
  }

  @Test
  void missingFileIsNamed() {
    Map<String, String> given = Map.of("kafka.config", directory.resolve("absent").toString());

    assertThatThrownBy(() -> KafkaSecurity.of(new PublisherSettings(given)))
        .hasMessageContainingAll("Kafka's settings", "absent");
  }

  private static Map<String, Object> options(Map<String, String> client) {
    JaasContext read =
        JaasContext.loadClientContext(Map.of(LOGIN, new Password(client.get(LOGIN))));
    return Map.copyOf(read.configurationEntries().get(0).getOptions());
  }
}
