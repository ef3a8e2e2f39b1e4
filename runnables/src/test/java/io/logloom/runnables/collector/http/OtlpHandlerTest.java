package io.logloom.runnables.collector.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.parsers.RecordBatcher;
import io.logloom.record.Attributes;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.LogsData;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OtlpHandlerTest {
  private final RequestRecords posted = new RequestRecords();

  @Test
  void aNameThatNoStreamCanHaveIsMadeFitAndKeptAsAField() throws Exception {
    String tooLong = "é".repeat(128);

    post(
        resource(Map.of(Attributes.PROGRAM, "@harbour/api"), event("scoped")),
        resource(Map.of(Attributes.NAMESPACE, "a\tb", Attributes.PROGRAM, "p"), event("tab")),
        resource(Map.of(Attributes.APPLICATION, tooLong, Attributes.PROGRAM, "p"), event("long")));

    assertThat(stored())
        .containsExactly(
            "default/@harbour_api/@harbour_api scoped {service.name=@harbour/api}",
            "a_b/p/p tab {service.namespace=a\tb}",
            "default/%s/p long {_logloom.application=%s}".formatted("é".repeat(127), tooLong));
    assertThat(posted.rejections().events()).isZero();
  }

  @Test
  void aSingleRenamedStreamDoesNotGoToKafkaAsItCame() throws Exception {
    post(resource(Map.of(Attributes.PROGRAM, "a/b"), event("m")));

    assertThat(stored()).containsExactly("default/a_b/a_b m {service.name=a/b}");
  }

  @Test
  void whatCannotBeStoredIsCountedAndItsNeighboursAreTaken() throws Exception {
    post(
        resource(Map.of(Attributes.PROGRAM, "p"), event("before"), tooDeep(), event("after")),
        resource(Map.of(Attributes.VERSION, "2"), event("newer"), event("newer")),
        resource(Map.of(Attributes.SOURCE, "one"), event("no source")),
        resource(Map.of(Attributes.SOURCE, "1"), event("no number")),
        resource(Map.of(Attributes.PROGRAM, "q"), event("last")));

    assertThat(stored())
        .containsExactly("default/p/p before {}", "default/p/p after {}", "default/q/q last {}");
    assertThat(posted.rejections().events()).isEqualTo(5);
    assertThat(posted.rejections().firstReason()).contains("nested more than 64 deep");
  }

  @Test
  void aNumberedSourceIsRejectedWholeSinceItsLaterNumbersAreInDoubt() throws Exception {
    LogRecord first =
        event("first").toBuilder().addAttributes(attribute(Attributes.NUMBER, "0")).build();

    post(
        resource(Map.of(Attributes.SOURCE, "1"), first, tooDeep(), event("third")),
        resource(Map.of(Attributes.PROGRAM, "p"), event("beside")));

    assertThat(stored()).containsExactly("default/p/p beside {}");
    assertThat(posted.rejections().events()).isEqualTo(3);
  }

  @Test
  void aRequestWithNothingToTakeIsRefused() {
    assertThatThrownBy(() -> post(resource(Map.of(Attributes.SOURCE, "one"), event("m"))))
        .hasMessageContaining("logloom.source must be a 64-bit integer");
  }

  @Test
  void ourOwnPublishersAreRefusedWholeSinceTheyReadOnlyTheStatus() {
    byte[] request = request(resource(Map.of(Attributes.PROGRAM, "p"), event("fine"), tooDeep()));

    assertThatThrownBy(() -> OtlpHandler.read(request, Optional.of("default:p:p"), posted))
        .hasMessageContaining("nested more than 64 deep");
  }

  @Test
  void aGatewayMayMixAnyNumberOfHosts() throws Exception {
    post(
        IntStream.range(0, 2_500)
            .mapToObj(
                host ->
                    resource(
                        Map.of(Attributes.HOST, "h" + host, Attributes.PROGRAM, "p" + host % 2),
                        event("m" + host)))
            .toArray(ResourceLogs[]::new));

    assertThat(stored()).hasSize(2_500).doesNotHaveDuplicates();
  }

  private void post(ResourceLogs... resources) {
    OtlpHandler.read(request(resources), Optional.empty(), posted);
  }

  /** As a saver reads the records. */
  private List<String> stored() throws UndecodableRecordException {
    List<String> stored = new ArrayList<>();
    for (RecordBatcher.Finished record : posted.finish()) {
      EventBatch events = OtlpRequests.decode(record.bytes(), 0).events;
      for (int row = 0; row < events.size(); row++) {
        Map<String, String> fields = new TreeMap<>();
        for (int i = events.fieldEnd.startOf(row); i < events.fieldEnd.get(row); i++) {
          fields.put(events.names.texts().get(events.fieldKey.get(i)), events.fieldValue.get(i));
        }
        assertThat(events.originOf(row).stream()).isEqualTo(record.stream());
        stored.add(record.stream() + " " + events.message.get(row) + " " + fields);
      }
    }
    return stored;
  }

  private static byte[] request(ResourceLogs... resources) {
    return LogsData.newBuilder().addAllResourceLogs(List.of(resources)).build().toByteArray();
  }

  private static ResourceLogs resource(Map<String, String> attributes, LogRecord... events) {
    ResourceLogs.Builder logs = ResourceLogs.newBuilder();
    attributes.forEach(
        (key, value) -> logs.getResourceBuilder().addAttributes(attribute(key, value)));
    logs.addScopeLogsBuilder().addAllLogRecords(List.of(events));
    return logs.build();
  }

  private static LogRecord event(String message) {
    return LogRecord.newBuilder()
        .setTimeUnixNano(1_700_000_000_000_000_000L)
        .setBody(text(message))
        .build();
  }

  private static LogRecord tooDeep() {
    AnyValue value = text("core");
    for (int depth = 0; depth < 70; depth++) {
      value = AnyValue.newBuilder().setArrayValue(ArrayValue.newBuilder().addValues(value)).build();
    }
    return event("deep").toBuilder()
        .addAttributes(attribute("read", "first"))
        .addAttributes(KeyValue.newBuilder().setKey("deep").setValue(value))
        .build();
  }

  private static KeyValue attribute(String key, String value) {
    return KeyValue.newBuilder().setKey(key).setValue(text(value)).build();
  }

  private static AnyValue text(String text) {
    return AnyValue.newBuilder().setStringValue(text).build();
  }
}
