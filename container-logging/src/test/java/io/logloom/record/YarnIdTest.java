package io.logloom.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.record.YarnId.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class YarnIdTest {
  private static final String APPLICATION = "application_1542189090588_0012";
  private static final String CONTAINER = "container_e17_1542189090588_0012_01_000002";

  @ParameterizedTest
  @CsvSource({
    APPLICATION + ", false",
    "job_1542189090588_0012, false",
    "appattempt_1542189090588_0012_000001, false",
    "container_1542189090588_0012_01_000002, true",
    CONTAINER + ", true"
  })
  void everyIdNamesItsApplication(String text, boolean isContainer) {
    YarnId id = YarnId.parse(text).orElseThrow();

    assertThat(id).hasToString(text);
    assertThat(id.application()).isEqualTo(APPLICATION);
    assertThat(id.number()).isEqualTo("1542189090588_0012");
    assertThat(id.isContainer()).isEqualTo(isContainer);
    assertThat(id.isInRange()).isTrue();
    assertThat(YarnId.isApplication(text)).isEqualTo(text.equals(APPLICATION));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "application_1", "application_1_2/x", " job_1_2", "task_1_2", "job_1_2_3_4_5"})
  void otherTextIsNoId(String text) {
    assertThat(YarnId.parse(text)).isEmpty();
    assertThat(YarnId.isApplication(text)).isFalse();
  }

  @Test
  void numbersCanBeOutOfRange() {
    assertThat(YarnId.parse("job_1_9999999999").orElseThrow().isInRange()).isFalse();
    assertThat(YarnId.parse("job_9999999999999999999_1").orElseThrow().isInRange()).isFalse();
    assertThat(YarnId.isApplication("application_1_" + "1".repeat(21))).isFalse();
    assertThat(YarnId.isApplication("application_1_9999999999")).isFalse();
  }

  @Test
  void inAPathTheContainerWinsOverTheApplication() {
    String path = "/logs/application_1_2/" + CONTAINER + "/stderr";

    assertThat(YarnId.containerIn(path)).isEqualTo(CONTAINER);
    assertThat(YarnId.applicationIn(path)).isEqualTo(APPLICATION);
    assertThat(YarnId.applicationIn("/logs/application_1_2/node")).isEqualTo("application_1_2");
    assertThat(YarnId.containerIn("/var/log/container_1_2")).isEmpty();
    assertThat(YarnId.applicationIn("/var/log/job_1_2")).isEmpty();
  }

  @Test
  void findsIdsOfOneKindInAText() {
    String text = "job_1_2: attempt_1_2_r_000003_0 moved from container_1_2_01_5 to " + CONTAINER;

    assertThat(YarnId.find(Kind.JOB, text).orElseThrow()).hasToString("job_1_2");
    assertThat(YarnId.find(Kind.TASK_ATTEMPT, text).map(YarnId::application))
        .contains("application_1_2");
    assertThat(YarnId.find(Kind.APPLICATION, text)).isEmpty();
    assertThat(YarnId.findAll(Kind.CONTAINER, text))
        .map(YarnId::toString)
        .containsExactly("container_1_2_01_5", CONTAINER);
  }
}
