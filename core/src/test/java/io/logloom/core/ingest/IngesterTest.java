package io.logloom.core.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import io.logloom.core.decorate.ChainHistory;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.InstrumentationScope;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.common.v1.KeyValueList;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import io.opentelemetry.proto.logs.v1.ScopeLogs;
import io.opentelemetry.proto.logs.v1.SeverityNumber;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IngesterTest {
  private static final StreamId STREAM = new StreamId("shop", "billing", "worker");
  private static final Source JVM = new Source(-7, STREAM).with(Attributes.HOST, "node1");
  private static final long DAY = Duration.ofDays(1).toMillis();

  private final Ingester ingester = new Ingester("topic", 0, origin -> true);
  private final SeenEvents seen = SeenEvents.of(List.of());
  private final EventBatch batch = new EventBatch();
  private Retention retention = Retention.ofDays(7);
  private long offset;
  private long now = 100 * DAY;

  @Test
  void attributesAroundTheLimitOfAOneByteLengthAreRead() throws Exception {
    List<Integer> lengths = List.of(0, 1, 7, 8, 125, 126, 127, 128);
    for (int keyLength : lengths.subList(1, lengths.size())) {
      for (int length : lengths) {
        String key = "k".repeat(keyLength);
        String value = "v".repeat(length);
        accept(
            request(
                LogRecord.newBuilder()
                    .setTimeUnixNano(1)
                    .addAttributes(attribute(key, value))
                    .build()));

        int field = batch.fieldKey.size() - 1;
        assertThat(batch.names.texts().get(batch.fieldKey.get(field))).isEqualTo(key);
        assertThat(batch.fieldValue.get(field)).isEqualTo(value);
      }
    }
  }

  @Test
  void readsWhatOurEncoderWrites() throws Exception {
    RecordEncoder encoder = new RecordEncoder(JVM);
    encoder
        .begin(4, 1_500_000, Level.ERROR, "a.B")
        .message("größe")
        .thread("main")
        .throwable("Boom\n\tat x")
        .field("k", "v")
        .end();
    encoder.begin(5, 2_500_000, Level.DEBUG, "").message("").end();

    accept(encoder.finish());

    assertThat(batch.origins())
        .containsExactly(new Origin(STREAM, -7, "", "", "node1", "", "", ""));
    assertThat(List.of(batch.eventId(0), batch.eventId(1)))
        .containsExactly(new EventId(1, -7, 4), new EventId(2, -7, 5));
    assertThat(describe(0)).isEqualTo("ERROR|a.B|main|größe|Boom\n\tat x|{k=v}");
    assertThat(describe(1)).isEqualTo("DEBUG|||||{}");
    assertThat(batch.received.get(0)).isEqualTo(now);
  }

  @Test
  void readsOtherSendersOtlp() throws Exception {
    AnyValue list =
        AnyValue.newBuilder()
            .setArrayValue(
                ArrayValue.newBuilder()
                    .addValues(AnyValue.newBuilder().setBoolValue(true))
                    .addValues(AnyValue.newBuilder().setDoubleValue(0.5)))
            .build();
    LogRecord event =
        LogRecord.newBuilder()
            .setSeverityNumber(SeverityNumber.SEVERITY_NUMBER_WARN3)
            .setBody(
                AnyValue.newBuilder()
                    .setKvlistValue(
                        KeyValueList.newBuilder()
                            .addValues(KeyValue.newBuilder().setKey("a").setValue(list))))
            .addAttributes(attribute("zone", "own"))
            .addAttributes(attribute("zone", "repeated"))
            .setSpanId(ByteString.fromHex("00ff"))
            .build();
    byte[] record =
        request(
            event,
            attribute("service.name", "cart"),
            attribute("zone", "shared"),
            attribute("rack", "r1"));

    accept(record);
    accept(record);

    assertThat(describe(0))
        .isEqualTo(
            "WARN|scope||{\"a\":[true,0.5]}||{logloom.claimed.time=0, rack=r1, span_id=00ff, zone=own}");
    assertThat(batch.originOf(0).stream()).hasToString("default/cart/cart");
    assertThat(batch.time.get(0)).isEqualTo(now);
    assertThat(batch.eventId(1))
        .as("without a source, a second offset is a second event")
        .isGreaterThan(batch.eventId(0));
  }

  @Test
  void everyPartThatDescribesAnEventIsKept() throws Exception {
    ResourceLogs.Builder logs = ResourceLogs.newBuilder();
    logs.getResourceBuilder()
        .addAttributes(attribute("zone", "resource"))
        .setDroppedAttributesCount(3);
    ScopeLogs.Builder scope = logs.addScopeLogsBuilder();
    scope
        .getScopeBuilder()
        .setName("lib")
        .setVersion("1.2")
        .addAttributes(attribute("zone", "scope"))
        .addAttributes(attribute("rack", "scope"))
        .setDroppedAttributesCount(2);
    scope
        .addLogRecordsBuilder()
        .setEventName("gauge.calibrated")
        .setSeverityText("AUDIT")
        .addAttributes(attribute("rack", "own"))
        .setDroppedAttributesCount(1)
        .setFlags(1);
    logs.addScopeLogsBuilder()
        .addLogRecordsBuilder()
        .setEventName("named")
        .setSeverityText("Warning")
        .setBody(AnyValue.newBuilder().setStringValue("said"));

    accept(ExportLogsServiceRequest.newBuilder().addResourceLogs(logs).build().toByteArray());

    assertThat(describe(0))
        .isEqualTo(
            "INFO|lib||gauge.calibrated||{event.name=gauge.calibrated, logloom.claimed.time=0, otel.dropped_attributes_count=1,"
                + " otel.resource.dropped_attributes_count=3, otel.scope.dropped_attributes_count=2,"
                + " otel.scope.version=1.2, rack=own, severity_text=AUDIT, trace_flags=01, zone=scope}");
    assertThat(describe(1))
        .isEqualTo(
            "WARN|||said||{event.name=named, logloom.claimed.time=0, otel.resource.dropped_attributes_count=3, zone=resource}");
  }

  @Test
  void aScopeMayFollowItsEvents() throws Exception {
    ScopeLogs.Builder events = ScopeLogs.newBuilder().addLogRecords(LogRecord.getDefaultInstance());
    ScopeLogs.Builder scope = ScopeLogs.newBuilder();
    scope.getScopeBuilder().setName("lib").setVersion("1.2");
    ByteString both = events.build().toByteString().concat(scope.build().toByteString());
    byte[] lengths = {0x0a, (byte) (both.size() + 2), 0x12, (byte) both.size()};

    accept(ByteString.copyFrom(lengths).concat(both).toByteArray());

    assertThat(describe(0))
        .isEqualTo("INFO|lib||||{logloom.claimed.time=0, otel.scope.version=1.2}");
  }

  @Test
  void resendsInAnyOrderAndGroupingGiveEachEventOnce() throws Exception {
    Random random = new Random(1);
    Set<String> sent = new HashSet<>();
    for (int record = 0; record < 300; record++) {
      long[] numbers =
          LongStream.iterate(
                  random.nextInt(2_000), number -> number + (random.nextInt(9) == 0 ? 3 : 1))
              .limit(1 + random.nextInt(20))
              .toArray();
      accept(numbered(JVM, numbers));
      Arrays.stream(numbers).forEach(number -> sent.add("event " + number));
    }

    assertThat(IntStream.range(0, batch.size()).mapToObj(batch.message::get))
        .containsExactlyInAnyOrderElementsOf(sent);
  }

  @Test
  void anEventMayUseUpTheNumbersBeforeItsOwnAndIsNewIfItsOwnIs() throws Exception {
    accept(numbered(JVM, 0, 1, 7));
    RecordEncoder encoder = new RecordEncoder(JVM);
    encoder.begin(0, 1, Level.INFO, "").message("resent").end();
    for (long last = 3; last <= 11; last += 4) {
      encoder.begin(last, 1, Level.INFO, "").message("to " + last);
      encoder.field(Attributes.NUMBERS, last == 3 ? 3 : 4).end();
    }
    accept(encoder.finish());
    accept(numbered(JVM, 2, 9, 12));

    assertThat(IntStream.range(0, batch.size()).mapToObj(batch.message::get))
        .containsExactly("event 0", "event 1", "event 7", "to 3", "to 11", "event 12");
    assertThat(batch.fieldKey.size()).isZero();
    assertThat(seen.changed()).flatMap(SeenSource::ranges).containsExactly(0L, 13L);
  }

  @Test
  void aFileIsKnownForAsLongAsItsEventsAreKept() throws Exception {
    byte[] file = numbered(JVM.with(Attributes.FILE, "app.log"), 0, 1);
    retention = Retention.ofDays(30);
    accept(file);
    now += 29 * DAY;
    accept(file);
    assertThat(batch.size()).isEqualTo(2);

    retention = retention.withDeletion(new Retention.Deletion(Scope.parse("shop/bill"), now));
    accept(file);
    assertThat(batch.size()).as("'bill' is not 'billing'").isEqualTo(2);

    retention = retention.withDeletion(new Retention.Deletion(Scope.parse("shop/billing"), now));
    accept(file);
    assertThat(batch.size()).isEqualTo(4);
  }

  @Test
  void invalidBytesAreReplaced() throws Exception {
    RecordEncoder encoder = new RecordEncoder(JVM);
    byte[] invalid = {'a', (byte) 0xff, 'b'};
    encoder.begin(0, 1, Level.INFO, invalid, 0, 3).message(invalid, 0, 3).end();
    accept(encoder.finish());

    for (TextColumn texts : List.of(batch.message, batch.names.texts())) {
      assertThat(Arrays.copyOf(texts.array(), texts.textBytes()))
          .isEqualTo("a\ufffdb".getBytes(UTF_8));
    }
  }

  @Test
  void whatCannotBeStoredIsRefusedWithItsReason() {
    LogRecord event = LogRecord.getDefaultInstance();
    assertThatThrownBy(() -> accept(request(event, attribute(Attributes.VERSION, "2"))))
        .hasMessageContaining("format 2, from a newer Logloom");
    assertThatThrownBy(() -> accept(request(event, attribute(Attributes.SOURCE, "1"))))
        .hasMessageContaining("no valid logloom.number");
    assertThatThrownBy(() -> accept(request(event, attribute(Attributes.NAMESPACE, "../etc"))))
        .hasMessageContaining("no '/'");
    assertThatThrownBy(() -> accept("plain text".getBytes(UTF_8))).hasMessageContaining("Not OTLP");
    assertThat(batch.size()).isZero();
  }

  @Test
  void aDamagedRecordIsTakenWholeOrNotAtAll() throws Exception {
    Random random = new Random(2);
    int refused = 0;
    for (int round = 0; round < 20_000; round++) {
      RecordEncoder encoder = new RecordEncoder(JVM.withId(round));
      for (int number = 0; number < 3; number++) {
        encoder
            .begin(number, 1, Level.INFO, "logger" + number)
            .message("text")
            .field("key", "value")
            .end();
      }
      byte[] record = encoder.finish();
      record[random.nextInt(record.length)] = (byte) random.nextInt();
      int before = batch.size();
      try {
        accept(
            Arrays.copyOf(
                record, record.length - (round % 4 == 0 ? random.nextInt(record.length) : 0)));
      } catch (UndecodableRecordException e) {
        refused++;
        assertThat(batch.size()).isEqualTo(before);
      }
      assertThat(
              List.of(
                  batch.origin.size(),
                  batch.logger.size(),
                  batch.message.size(),
                  batch.fieldEnd.size(),
                  batch.number.size()))
          .containsOnly(batch.size());
      assertThat(batch.fieldKey.size()).isEqualTo(batch.fieldEnd.startOf(batch.size()));
    }
    assertThat(refused).isBetween(1_000, 19_000);
  }

  private void accept(byte[] record) throws IOException, UndecodableRecordException {
    ingester.accept(
        new KafkaRecord(0, offset++, now, ByteBuffer.wrap(record)),
        seen,
        new IngestRules(retention, ChainHistory.NONE),
        batch);
  }

  private String describe(int row) {
    Map<String, String> fields = new TreeMap<>();
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      assertThat(
              fields.put(
                  batch.names.texts().get(batch.fieldKey.get(field)), batch.fieldValue.get(field)))
          .isNull();
    }
    return String.join(
        "|",
        batch.levelOf(row).name(),
        batch.names.texts().get(batch.logger.get(row)),
        batch.names.texts().get(batch.thread.get(row)),
        batch.message.get(row),
        batch.throwable.get(row),
        fields.toString());
  }

  private static byte[] numbered(Source source, long... numbers) {
    RecordEncoder encoder = new RecordEncoder(source);
    for (long number : numbers) {
      encoder.begin(number, 1, Level.INFO, "").message("event " + number).end();
    }
    return encoder.finish();
  }

  private static KeyValue attribute(String key, String value) {
    return KeyValue.newBuilder()
        .setKey(key)
        .setValue(AnyValue.newBuilder().setStringValue(value))
        .build();
  }

  private static byte[] request(LogRecord event, KeyValue... resource) {
    ResourceLogs.Builder logs =
        ResourceLogs.newBuilder()
            .addScopeLogs(
                ScopeLogs.newBuilder()
                    .setScope(InstrumentationScope.newBuilder().setName("scope"))
                    .addLogRecords(event));
    logs.getResourceBuilder().addAllAttributes(List.of(resource));
    return ExportLogsServiceRequest.newBuilder().addResourceLogs(logs).build().toByteArray();
  }

  @Test
  void aLevelMayBeGivenByItsNameAlone() throws Exception {
    LogRecord.Builder event = LogRecord.newBuilder().setSeverityText("warning");
    accept(request(event.build()));
    accept(request(event.setSeverityNumber(SeverityNumber.SEVERITY_NUMBER_ERROR).build()));

    assertThat(List.of(batch.levelOf(0), batch.levelOf(1)))
        .containsExactly(Level.WARN, Level.ERROR);
  }

  @Test
  void anEventHasOneIdWhicheverOthersOfItsRecordAreWanted() throws Exception {
    ByteSink joined = new ByteSink();
    for (String host : List.of("first", "second")) {
      RecordEncoder encoder =
          new RecordEncoder(
              Source.anonymous(new StreamId("n", "a", "p")).with(Attributes.HOST, host));
      encoder.begin(0, 1_000_000, Level.INFO, "one").message("a").end();
      encoder.begin(1, 1_000_000, Level.INFO, "two").message("b").end();
      joined.write(encoder.finish());
    }
    KafkaRecord record = new KafkaRecord(0, 7, now, ByteBuffer.wrap(joined.toByteArray()));
    IngestRules rules = new IngestRules(retention, ChainHistory.NONE);
    EventBatch all = new EventBatch();
    EventBatch second = new EventBatch();

    new Ingester("topic", 0, origin -> true).accept(record, SeenEvents.of(List.of()), rules, all);
    new Ingester("topic", 0, origin -> origin.host().equals("second"))
        .accept(record, SeenEvents.of(List.of()), rules, second);

    assertThat(second.size()).isEqualTo(2);
    assertThat(second.eventId(0)).isEqualTo(all.eventId(2));
  }
}
