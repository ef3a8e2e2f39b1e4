package io.logloom.record;

import com.google.protobuf.InvalidProtocolBufferException;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import io.opentelemetry.proto.logs.v1.ScopeLogs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An event as OpenTelemetry's own classes read it. Attribute values are strings or longs. */
public record DecodedEvent(
    Map<String, Object> resource,
    long number,
    long epochNanos,
    Level level,
    String logger,
    String message,
    Map<String, Object> attributes) {

  public static List<DecodedEvent> allOf(byte[] record) {
    ResourceLogs logs = parse(record).getResourceLogs(0);
    Map<String, Object> resource = toMap(logs.getResource().getAttributesList());
    List<DecodedEvent> events = new ArrayList<>();
    // Only a source with an id has to state its first number.
    Long number = resource.containsKey(Attributes.SOURCE) ? null : Long.valueOf(-1);
    for (ScopeLogs scope : logs.getScopeLogsList()) {
      for (LogRecord log : scope.getLogRecordsList()) {
        Map<String, Object> attributes = toMap(log.getAttributesList());
        number = attributes.remove(Attributes.NUMBER) instanceof Long stated ? stated : number + 1;
        events.add(
            new DecodedEvent(
                resource,
                number,
                log.getTimeUnixNano(),
                Level.ofSeverity(log.getSeverityNumberValue()),
                scope.getScope().getName(),
                log.getBody().getStringValue(),
                attributes));
      }
    }
    return events;
  }

  /** What a saver recognises a resend by. */
  public List<Object> identity() {
    return List.of(resource.get(Attributes.SOURCE), number);
  }

  public String thread() {
    return (String) attributes.getOrDefault(Attributes.THREAD, "");
  }

  public String throwable() {
    return (String) attributes.getOrDefault(Attributes.THROWABLE, "");
  }

  private static ExportLogsServiceRequest parse(byte[] record) {
    try {
      return ExportLogsServiceRequest.parseFrom(record);
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError("Not an OTLP request", e);
    }
  }

  private static Map<String, Object> toMap(List<KeyValue> attributes) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (KeyValue attribute : attributes) {
      AnyValue value = attribute.getValue();
      map.put(
          attribute.getKey(), value.hasIntValue() ? value.getIntValue() : value.getStringValue());
    }
    return map;
  }
}
