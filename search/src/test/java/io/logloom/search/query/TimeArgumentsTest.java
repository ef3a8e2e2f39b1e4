package io.logloom.search.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeArgumentsTest {
  private static final Instant NOW = Instant.parse("2027-01-31T08:00:00Z");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          15m                     | 2027-01-31T07:45:00Z
          2027-01-30              | 2027-01-30T00:00:00Z
          2027-01-30 02:30:01,250 | 2027-01-30T02:30:01.250Z
          02:30                   | 2027-01-31T02:30:00Z
          08:00                   | 2027-01-31T08:00:00Z
          08:00:01                | 2027-01-30T08:00:01Z
          00:30+01                | 2027-01-30T23:30:00Z
          23:00-08:00             | 2027-01-31T07:00:00Z
          """)
  void readsWhatPeopleType(String text, Instant expected) {
    assertThat(Instant.ofEpochMilli(TimeArguments.parse(text, NOW, 0))).isEqualTo(expected);
  }

  @Test
  void aRangeOfTwoTimesOfDayMayIncludeThePresent() {
    assertThat(
            Instant.ofEpochMilli(
                TimeArguments.parseEnd("08:30", NOW, TimeArguments.parse("07:30", NOW, 0))))
        .isEqualTo("2027-01-31T08:30:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"25:00", "02:30 pm", "2027-02-30", "yesterday"})
  void refusesTheRestByName(String text) {
    assertThatThrownBy(() -> TimeArguments.parse(text, NOW, 0))
        .hasMessageEndingWith("'" + text + "'");
  }
}
