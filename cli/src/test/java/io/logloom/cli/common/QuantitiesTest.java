package io.logloom.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
  @Test
  void countsAreGroupedAsJavaGroupsThem() {
    Random random = new Random(16);
    for (int bits = 0; bits < 10 * Long.SIZE; bits++) {
      long count = random.nextLong() >> (bits % Long.SIZE);
      assertThat(Quantities.count(count)).isEqualTo(String.format(Locale.ROOT, "%,d", count));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0 B",
    "1023, 1023 B",
    "1024, 1.0 KiB",
    "123456, 120.6 KiB",
    "2146000000, 2.0 GiB"
  })
  void sizesHaveOneDecimal(long bytes, String text) {
    assertThat(Quantities.size(bytes)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"PT0.9S, 0:00:00", "PT1H2M3S, 1:02:03", "PT100H10M59S, 100:10:59"})
  void durationsAreClockTimes(Duration time, String text) {
    assertThat(Quantities.duration(time)).isEqualTo(text);
  }
}
