package io.logloom.core.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ClassPackagingData;
import ch.qos.logback.classic.spi.LoggingEvent;
import io.cdap.cdap.logging.serialize.LoggingEventSerializer;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every record here is made by CDAP's own serializer. */
class CdapRecordsTest {
  private static final long TIME = 1_700_000_000_123L;
  private static final String WORKER = ".namespaceId=shop .applicationId=Cart .workerid=Billing";

  private final LoggerContext logback = new LoggerContext();
  private final Ingester ingester = new Ingester("topic", 0, origin -> true);
  private final SeenEvents seen = SeenEvents.of(List.of());
  private final EventBatch batch = new EventBatch();
  private long offset;

  @Test
  void everyFieldComesBack() throws Exception {
    logback.setName("billing");
    logback.putProperty("HOSTNAME", "node7");
    logback.putProperty("zone", "eu");
    LoggingEvent event =
        event(
            WORKER
                + " .runId=r1 .instanceId=2 .yarnAppId=application_1_2 .origin=program"
                + " .yarnContainerId=container_1_2_01_3 user=zoë",
            null);
    event.setCallerData(
        new StackTraceElement[] {
          new StackTraceElement("com.shop.Billing", "charge", "Billing.java", 42),
          new StackTraceElement("com.shop.Jni", "call", null, -2),
          new StackTraceElement("com.shop.Main", "main", "Main.java", 7)
        });

    accept(serialize(event));

    Origin origin = batch.originOf(0);
    assertThat(origin)
        .isEqualTo(
            new Origin(
                new StreamId("shop", "Cart", "Billing"),
                origin.source(),
                "r1",
                "2",
                "node7",
                "container_1_2_01_3",
                "application_1_2",
                ""));
    assertThat(batch.time.get(0)).isEqualTo(TIME);
    assertThat(batch.levelOf(0)).hasToString("WARN");
    assertThat(batch.names.texts().get(batch.logger.get(0))).isEqualTo("com.shop.Billing");
    assertThat(batch.names.texts().get(batch.thread.get(0))).isEqualTo("worker-1");
    assertThat(batch.message.get(0)).isEqualTo("Charged 12 € to null");
    assertThat(fields(0))
        .containsOnly(
            Map.entry(".workerid", "Billing"),
            Map.entry(".origin", "program"),
            Map.entry("user", "zoë"),
            Map.entry("message.template", "Charged {} € to {}"),
            Map.entry("code.namespace", "com.shop.Billing"),
            Map.entry("code.function", "charge"),
            Map.entry("code.filepath", "Billing.java"),
            Map.entry("code.lineno", "42"),
            Map.entry(
                "code.stacktrace",
                "com.shop.Jni.call(Native Method)\ncom.shop.Main.main(Main.java:7)"),
            Map.entry("logback.context", "billing"),
            Map.entry("logback.property.zone", "eu"),
            Map.entry("logback.birth", Long.toString(logback.getBirthTime())));
  }

  @Test
  void nestedCausesReadAsJavaPrintsThem() throws Exception {
    Throwable root = framed(new IOException("disk\nfull"), "write", "save", "main");
    Throwable middle = framed(new IllegalStateException(null, root), "save", "main");
    Throwable closing = framed(new Error("close", framed(new Error(), "free", "main")), "main");
    middle.addSuppressed(closing);
    Throwable top = framed(new RuntimeException("order 7", middle), "order", "main");
    top.addSuppressed(framed(new IOException("flush"), "flush"));
    StringWriter printed = new StringWriter();
    top.printStackTrace(new PrintWriter(printed));

    accept(serialize(event(WORKER, top)));

    assertThat(batch.throwable.get(0)).isEqualTo(printed.toString().strip());
  }

  @Test
  void aFrameKeepsItsJar() throws Exception {
    LoggingEvent event = event(WORKER, framed(new Error(), "main"));
    event
        .getThrowableProxy()
        .getStackTraceElementProxyArray()[0]
        .setClassPackagingData(new ClassPackagingData("shop.jar", "1.2", false));

    accept(serialize(event));

    assertThat(batch.throwable.get(0)).endsWith("at a.B.main(B.java:4) ~[shop.jar:1.2]");
  }

  @ParameterizedTest
  @CsvSource({
    ".namespaceId=system .componentId=services .serviceId=metrics, system/services/metrics",
    ".namespaceId=n .applicationId=A .userserviceid=S .userhandlerid=H, n/A/S",
    ".namespaceId=n .applicationId=A .mapReduceId=M, n/A/M",
    ".namespaceId=n .applicationId=A .sparkId=S, n/A/S",
    ".namespaceId=n .applicationId=A .workflowId=W .workflowSparkId=S, n/A/W",
    "user=x, default/unknown_service/unknown_service"
  })
  void tagsNameTheStream(String tags, String stream) throws Exception {
    accept(serialize(event(tags, null)));

    assertThat(batch.originOf(0).stream()).hasToString(stream);
  }

  @Test
  void eachEventKeepsItsOwnContextAmongOthers() throws Exception {
    for (int row = 0; row < 12; row++) {
      logback.putProperty("zone", "z" + row % 2);
      accept(serialize(event(WORKER + " user=u" + row % 3, null)));

      assertThat(fields(row))
          .containsEntry("user", "u" + row % 3)
          .containsEntry("logback.property.zone", "z" + row % 2);
    }
  }

  @Test
  void equalRecordsAreTwoEventsInTheOrderOfTheirOffsets() throws Exception {
    byte[] record = serialize(event(WORKER, null));
    accept(record);
    accept(record);

    assertThat(batch.eventId(1)).isGreaterThan(batch.eventId(0));
    assertThat(seen.changed()).as("nothing to remember").isEmpty();
  }

  @Test
  void whatBreaksALimitIsRefusedWithItsReason() {
    Throwable chain = framed(new Error());
    for (int depth = 0; depth < 256; depth++) {
      chain = framed(new Error("", chain));
    }
    byte[] deep = serialize(event(WORKER, chain));
    // A time and a level, then an MDC that claims 2^40 entries, or a key of 2^30 bytes.
    byte[] crowded = HexFormat.of().parseHex("8001" + "02" + "02" + "808080808040");
    byte[] wordy = HexFormat.of().parseHex("8001" + "02" + "02" + "02" + "8080808008");
    byte[] whole = serialize(event(WORKER, null));

    assertThatThrownBy(() -> accept(deep)).hasMessageContaining("nested more than 256 deep");
    assertThatThrownBy(() -> accept(crowded)).hasMessageContaining("more than 100000 items");
    assertThatThrownBy(() -> accept(wordy)).hasMessageContaining("claims 1073741824 bytes");
    assertThatThrownBy(() -> accept(Arrays.copyOf(whole, whole.length + 2)))
        .hasMessage("Not a CDAP event that can be stored. 2 bytes follow the event");
    assertThatThrownBy(() -> accept(serialize(event(".namespaceId=../etc", null))))
        .hasMessageContaining("no '/'");
    assertThat(batch.size()).isZero();
  }

  @Test
  void aDamagedRecordIsTakenWholeOrRefused() throws IOException {
    Random random = new Random(3);
    byte[] whole = serialize(event(WORKER, framed(new Error("a", framed(new Error(), "b")), "c")));
    int refused = 0;
    for (int round = 0; round < 5_000; round++) {
      byte[] record = whole.clone();
      record[1 + random.nextInt(record.length - 1)] = (byte) random.nextInt();
      try {
        accept(round % 4 == 0 ? Arrays.copyOf(record, 1 + random.nextInt(record.length)) : record);
      } catch (UndecodableRecordException e) {
        refused++;
      }
    }

    assertThat(refused).isBetween(1_000, 4_000);
    assertThat(batch.size()).isEqualTo(5_000 - refused);
  }

  private LoggingEvent event(String tags, @Nullable Throwable thrown) {
    LoggingEvent event =
        new LoggingEvent(
            "none",
            logback.getLogger("com.shop.Billing"),
            Level.WARN,
            "Charged {} € to {}",
            thrown,
            new Object[] {12, null});
    Map<String, String> mdc = new HashMap<>();
    Arrays.stream(tags.split(" ")).map(tag -> tag.split("=")).forEach(t -> mdc.put(t[0], t[1]));
    event.setMDCPropertyMap(mdc);
    event.setTimeStamp(TIME);
    event.setThreadName("worker-1");
    return event;
  }

  private static Throwable framed(Throwable thrown, String... methods) {
    thrown.setStackTrace(
        Arrays.stream(methods)
            .map(method -> new StackTraceElement("a.B", method, "B.java", method.length()))
            .toArray(StackTraceElement[]::new));
    return thrown;
  }

  private static byte[] serialize(LoggingEvent event) {
    return new LoggingEventSerializer().toBytes(event);
  }

  private void accept(byte[] record) throws IOException, UndecodableRecordException {
    ingester.accept(
        new KafkaRecord(0, offset++, TIME, ByteBuffer.wrap(record)), seen, IngestRules.NONE, batch);
  }

  private Map<String, String> fields(int row) {
    Map<String, String> fields = new HashMap<>();
    for (int field = batch.fieldEnd.startOf(row); field < batch.fieldEnd.get(row); field++) {
      fields.put(batch.names.texts().get(batch.fieldKey.get(field)), batch.fieldValue.get(field));
    }
    return fields;
  }
}
