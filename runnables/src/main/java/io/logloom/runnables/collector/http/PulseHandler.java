package io.logloom.runnables.collector.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.primitives.Doubles;
import io.logloom.parsers.JsonEvent;
import io.logloom.parsers.JsonEventReader;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What the appenders of phData's Pulse send. The URL alone chooses the stream. */
record PulseHandler(String namespace) {
  private static final List<String> REQUIRED =
      List.of("category", "timestamp", "level", "message", "threadName");
  private static final String METRICS_SHAPE =
      "The body must be an object with 'table_name' and the array 'payload'";
  private static final long LAST_MICROSECOND = Long.MAX_VALUE / 1000;

  void readEvents(String application, byte[] body, RequestRecords out) {
    read(application, body, out, PulseHandler::prepareEvent);
  }

  private static void prepareEvent(JsonEvent event) {
    REQUIRED.forEach(key -> required(event, key));
    event.remove("id");
    // It only repeats the lines of "throwable".
    event.remove("thrown");
  }

  void readObjects(String application, byte[] body, RequestRecords out) {
    read(application, body, out, event -> {});
  }

  private void read(
      String application, byte[] body, RequestRecords out, Consumer<JsonEvent> check) {
    if (body.length == 0) {
      throw new IllegalArgumentException("The body is empty");
    }
    Source source = Source.anonymous(new StreamId(namespace, application, application));
    new JsonEventReader(ZoneOffset.UTC)
        .all(
            body,
            0,
            body.length,
            event -> {
              check.accept(event);
              String stated = event.get("application");
              if (application.equals(stated) || "".equals(stated)) {
                event.remove("application");
              }
              int number = out.events();
              long nowNanos = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
              event.begin(out.next(event.takeContext(source)), number, nowNanos).end();
            });
  }

  /** Each measurement becomes an event of the stream {@code NAMESPACE/TABLE/metrics}. */
  void readMetrics(byte[] body, RequestRecords out) {
    List<String> table = new ArrayList<>();
    readMember(body, "table_name", JsonToken.VALUE_STRING, parser -> table.add(parser.getText()));
    Source source = Source.anonymous(new StreamId(namespace, table.get(0), "metrics"));
    JsonEventReader reader = new JsonEventReader(ZoneOffset.UTC);
    readMember(
        body,
        "payload",
        JsonToken.START_ARRAY,
        parser -> {
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            int number = out.events();
            writeMetric(reader.object(parser), number, out.next(source));
          }
        });
  }

  private static void writeMetric(JsonEvent metric, int number, RecordEncoder encoder) {
    String tag = required(metric, "tag");
    String value = required(metric, "value");
    String micros = required(metric, "ts");
    if (Doubles.tryParse(value) == null) {
      throw new IllegalArgumentException("'value' must be a number");
    }
    if (!micros.matches("\\d{1,16}") || Long.parseLong(micros) > LAST_MICROSECOND) {
      throw new IllegalArgumentException("'ts' must be whole microseconds since 1970");
    }
    encoder
        .begin(number, Long.parseLong(micros) * 1000, Level.INFO, "")
        .message("metric: " + tag + "=" + value)
        .field("key", required(metric, "key"))
        .field("tag", tag)
        .field("value", value);
    if (!tag.isEmpty()) {
      encoder.field(tag, value);
    }
    encoder.end();
  }

  /** Reads one member of the body, wherever among the others it stands. */
  private static void readMember(
      byte[] body, String name, JsonToken kind, JsonEventReader.Reading value) {
    JsonEventReader.read(
        body,
        0,
        body.length,
        parser -> {
          boolean found =
              parser.nextToken() == JsonToken.START_OBJECT
                  && readMembers(parser, name, kind, value);
          if (!found || parser.nextToken() != null) {
            throw new IllegalArgumentException(METRICS_SHAPE);
          }
        });
  }

  private static boolean readMembers(
      JsonParser parser, String name, JsonToken kind, JsonEventReader.Reading value)
      throws IOException {
    boolean found = false;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == kind && key.equals(name)) {
        value.from(parser);
        found = true;
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private static String required(JsonEvent event, String key) {
    String value = event.get(key);
    if (value == null) {
      throw new IllegalArgumentException("'" + key + "' is required");
    }
    return value;
  }
}
