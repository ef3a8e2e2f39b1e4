package io.logloom.runnables.collector.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.parsers.RecordBatcher;
import io.opentelemetry.proto.logs.v1.LogsData;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SyslogEventsTest {
  private final List<RecordBatcher.Finished> records = new ArrayList<>();
  private final SyslogEvents events = new SyslogEvents("ops", UTC, records::add);

  @Test
  void everChangingTagsMakeOnlySoManyStreams() {
    for (int i = 0; i < 3 * SyslogEvents.MAX_PROGRAMS; i++) {
      add(("<13>Jan  1 00:00:00 h id" + i + ": m").getBytes(UTF_8));
    }
    events.flush();

    assertThat(records.stream().map(record -> record.stream().toString()).distinct())
        .hasSize(SyslogEvents.MAX_PROGRAMS + 1)
        .startsWith("ops/syslog/id0")
        .endsWith("ops/syslog/messages");
    assertThat(records.stream().mapToInt(RecordBatcher.Finished::events).sum())
        .isEqualTo(3 * SyslogEvents.MAX_PROGRAMS);
  }

  @Test
  void aStreamsHostsShareRecordsThatKafkaTakes() throws Exception {
    List<String> hosts = IntStream.range(0, 500).mapToObj(i -> "host" + i).toList();
    hosts.forEach(
        host -> add(("<13>Jan  1 00:00:00 " + host + " tag: " + "x".repeat(4000)).getBytes(UTF_8)));
    events.flush();

    List<String> decoded = new ArrayList<>();
    for (RecordBatcher.Finished record : records) {
      assertThat(record.bytes().length).isLessThan(1_000_000);
      EventBatch batch = OtlpRequests.decode(record.bytes(), 0).events;
      assertThat(batch.size()).isEqualTo(record.events());
      batch.origins().forEach(origin -> decoded.add(origin.host()));
    }
    assertThat(decoded).isEqualTo(hosts);
    assertThat(records).hasSizeLessThan(10);
  }

  @Test
  void anyBytesBecomeAValidEvent() throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      byte[] message =
          (i % 2 == 0
                  ? "<13>Jan  1 00:00:00 host tag[1]: text"
                  : "<13>1 - h é p m [a b=\"é\"] \uFEFFtext")
              .getBytes(UTF_8);
      random.ints(2, 0, message.length).forEach(at -> message[at] = (byte) random.nextInt());
      add(message);
    }
    events.flush();

    int parsed = 0;
    for (RecordBatcher.Finished record : records) {
      // OpenTelemetry's classes refuse invalid UTF-8.
      parsed +=
          LogsData.parseFrom(record.bytes()).getResourceLogsList().stream()
              .flatMap(resource -> resource.getScopeLogsList().stream())
              .mapToInt(scope -> scope.getLogRecordsCount())
              .sum();
    }
    assertThat(parsed).isEqualTo(20_000);
  }

  private void add(byte[] message) {
    events.add(message, 0, message.length, 0, "peer", "", 1_800_000_000_000L);
  }
}
