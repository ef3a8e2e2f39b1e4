package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurroundingsTest {
  @ParameterizedTest
  @CsvSource({
    "container_17_0004_01_000002, org.apache.hadoop.mapred.YarnChild 10.0.0.1 4711, ada/yarn/YarnChild, application_17_0004",
    "'', /opt/shop/billing-1.2.jar --port 1, default/billing-1.2/billing-1.2,",
    "'', '', default/java/java,"
  })
  void namesAProgramThatHasNoSettings(String container, String command, String stream, String run) {
    Source source =
        Surroundings.ofJvm(
            new PublisherSettings(Map.of()),
            Map.of("CONTAINER_ID", container, "USER", "ada"),
            command);

    assertThat(source.stream()).hasToString(stream);
    assertThat(source.context().get(Attributes.RUN)).isEqualTo(run);
    assertThat(source.context()).containsKey(Attributes.HOST);
  }
}
