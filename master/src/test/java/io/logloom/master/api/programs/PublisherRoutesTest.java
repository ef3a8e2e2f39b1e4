package io.logloom.master.api.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.settings.Settings;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class PublisherRoutesTest {
  private static final String SECRET = "kafka.client.sasl.jaas.config";

  @Test
  void aProgramGetsKafkasSettingsOnlyWithoutSecurity() throws IOException {
    assertThat(PublisherRoutes.forProgram(settings("false", "SASL_SSL"), "")).containsKey(SECRET);
    assertThat(PublisherRoutes.forProgram(settings("true", "PLAINTEXT"), ""))
        .doesNotContainKeys(SECRET, "transport");
    assertThat(PublisherRoutes.forProgram(settings("true", "SASL_SSL"), "http://a:1,https://b:1"))
        .doesNotContainKey(SECRET)
        .containsEntry("transport", "collector");
  }

  @Test
  void aProgramThatCouldNotLogIsNotLaunched() {
    assertThatThrownBy(() -> PublisherRoutes.forProgram(settings("true", "SASL_SSL"), ""))
        .hasMessageContaining("collector.num.instances");
    assertThatThrownBy(() -> PublisherRoutes.forProgram(settings("true", "SASL_SSL"), "http://a:1"))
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
