package io.logloom.record;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionKeyTest {
  @ParameterizedTest
  @CsvSource({
    "PROGRAM, default/Shop/Billing, default:Shop:Billing, 6",
    "APPLICATION, default/Shop/Billing, default:Shop, 1",
    "PROGRAM, system/services/log.saver, system:services:log.saver, 7",
    "APPLICATION, system/services/log.saver, system:services:log.saver, 7"
  })
  void choosesTheKeyAndPartitionThatCdapDoes(
      PartitionKey mode, String stream, String key, int partition) {
    assertThat(mode.of(StreamId.parse(stream))).isEqualTo(key);
    assertThat(mode.partition(StreamId.parse(stream), 10)).isEqualTo(partition);
  }
}
