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

  @ParameterizedTest
  @CsvSource({
    "container_17_0004_01_000001, 6",
    "container_17_0004_02_000002, 7",
    "container_e03_17_0004_01_000005, 0",
    "container_17_0004_01_001001, 6",
    "container_17_0004_01_000000, 5",
    "container_17_0004_01_99999999999999999999, 6",
    "appattempt_17_0004_000003, 6",
    "4f9d2c1a7b3e, 6",
    "'', 6"
  })
  void containersCountOnFromTheStreamsPartition(String container, int partition) {
    StreamId stream = StreamId.parse("default/Shop/Billing");

    assertThat(PartitionKey.PROGRAM.partition(stream, container, 10)).isEqualTo(partition);
  }
}
