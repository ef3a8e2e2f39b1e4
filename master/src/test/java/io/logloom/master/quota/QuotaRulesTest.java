package io.logloom.master.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.record.QuotaLevel;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuotaRulesTest {
  @ParameterizedTest
  @CsvSource({
    "0,     0,   0,   999, ALL",
    "50000, 499, 0,   0,   INFO",
    "600,   300, 100, 100, WARN",
    "0,     9999, 124, 125, WARN",
    "1000,  0,   125, 125, ERROR",
    "1000,  0,   0,   250, NONE"
  })
  void pastAQuotaOf1000EachLevelHasItsShare(
      long debug, long info, long warn, long error, QuotaLevel takes) {
    DayUsage usage = new DayUsage();
    usage.add(debug + info + warn + error, List.of(0L, debug, info, warn, error, 0L));

    assertThat(usage.levelUnder(1000)).isEqualTo(takes);
  }

  @ParameterizedTest
  @CsvSource({
    "300B, 300",
    "2k, 2048",
    "1.5 MiB, 1572864",
    "10GB, 10737418240",
    "1T, 1099511627776"
  })
  void sizesCountIn1024s(String text, long bytes) {
    assertThat(QuotaRoutes.bytes(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "10", "0GiB", "-1G", "1e9B", "10 gigs", "99999999999T", "0.1B"})
  void aSizeThatCouldBeAMistakeIsRefused(String text) {
    assertThatThrownBy(() -> QuotaRoutes.bytes(text)).hasMessageContaining("such as 500MiB");
  }
}
