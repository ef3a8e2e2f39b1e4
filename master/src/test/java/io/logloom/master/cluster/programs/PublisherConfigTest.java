package io.logloom.master.cluster.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class PublisherConfigTest {
  private static final String SECRET = "kafka.client.sasl.jaas.config";

  @Test
  void aProgramGetsKafkasSettingsOnlyWithoutSecurity() throws IOException {
    assertThat(PublisherConfig.forProgram(settings("false", "SASL_SSL"), "")).containsKey(SECRET);
    assertThat(PublisherConfig.forProgram(settings("true", "PLAINTEXT"), ""))
        .doesNotContainKeys(SECRET, "transport");
    assertThat(PublisherConfig.forProgram(settings("true", "SASL_SSL"), "http://a:1,https://b:1"))
        .doesNotContainKey(SECRET)
        .containsEntry("transport", "collector");
  }

  @Test
  void aProgramThatCouldNotLogIsNotLaunched() {
    assertThatThrownBy(() -> PublisherConfig.forProgram(settings("true", "SASL_SSL"), ""))
        .hasMessageContaining("collector.num.instances");
    assertThatThrownBy(() -> PublisherConfig.forProgram(settings("true", "SASL_SSL"), "http://a:1"))
        .hasMessageContainingAll("http://a:1", "collector.proxy.url");
  }

  private static Settings settings(String security, String protocol) {
    return Settings.of(
        Map.of(
            "security.enabled",
            security,
            "kafka.client.security.protocol",
            protocol,
            SECRET,
            "hidden"));
  }
}
