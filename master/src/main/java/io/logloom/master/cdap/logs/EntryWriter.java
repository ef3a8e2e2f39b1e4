package io.logloom.master.cdap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextVO;
import ch.qos.logback.core.status.Status;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.html.HtmlEscapers;
import io.logloom.core.Json;
import io.logloom.core.column.ByteSink;
import io.logloom.core.event.EventBatch;
import io.logloom.core.settings.MasterSettings;
import io.logloom.http.Request;
import io.logloom.runnables.pipeline.event.StoredEvent;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes events in the format that a request asks for. */
record EntryWriter(PatternLayout layout, boolean isJson, boolean escape, List<String> suppressed) {
  /** The forms of an element, for the OpenAPI document. */
  record TextEntry(String log, String offset) {}

  record JsonEntry(Event log, String offset) {}

  /** A request can suppress any of these. */
  record Event(
      @Nullable Long timestamp,
      @Nullable String logLevel,
      @Nullable String threadName,
      @Nullable String className,
      @Nullable String simpleClassName,
      @Nullable Integer lineNumber,
      @Nullable String message,
      @Nullable String stackTrace,
      @Nullable String loggerName,
      @Nullable Map<String, String> mdc,
      @JsonProperty("isNativeMethod") @Nullable Boolean isNativeMethod) {}

  private static final List<String> MEMBERS =
      Arrays.stream(Event.class.getRecordComponents()).map(RecordComponent::getName).toList();

  /** About what an element takes beside its texts. */
  private static final int ELEMENT_BYTES = 600;

  private static final StackTraceElement NO_CALLER = new StackTraceElement("", "", null, 0);

  private static final LoggerContextVO CONTEXT = new LoggerContextVO("default", Map.of(), 0);

  /** The event as a custom pipeline gets it, with where it comes from in its MDC. */
  static ILoggingEvent asLogback(EventBatch batch, int row) {
    return new StoredEvent(batch, row, CONTEXT);
  }

  /** A layout that many threads can share. */
  static PatternLayout layoutOf(String pattern) throws IOException {
    LoggerContext context = new LoggerContext();
    PatternLayout layout = new PatternLayout();
    layout.setContext(context);
    layout.setPattern(pattern);
    layout.start();
    for (Status status : context.getStatusManager().getCopyOfStatusList()) {
      if (status.getLevel() == Status.ERROR) {
        throw new IOException(
            "%s is not a Logback pattern: %s"
                .formatted(MasterSettings.LOG_PATTERN.key(), status.getMessage()));
      }
    }
    return layout;
  }

  static EntryWriter of(Request request, PatternLayout layout) {
    String format = request.optional("format").orElse("text");
    if (!format.matches("(?i)text|json")) {
      throw new IllegalArgumentException("'format' must be text or json, got '" + format + "'");
    }
    for (String member : request.all("suppress")) {
      if (!MEMBERS.contains(member)) {
        throw new IllegalArgumentException(
            "'suppress' must be one of %s, got '%s'".formatted(String.join(", ", MEMBERS), member));
      }
    }
    boolean escape = request.optional("escape").isEmpty() || request.flag("escape");
    return new EntryWriter(
        layout, format.equalsIgnoreCase("json"), escape, request.all("suppress"));
  }

  /** The event's lines of plain text. */
  byte[] lines(EventBatch batch, int row) {
    return text(asLogback(batch, row)).getBytes(UTF_8);
  }

  /** An element of an array: the event as {@code log}, and its {@code offset}. */
  byte[] element(EventBatch batch, int row) throws IOException {
    ByteSink out = new ByteSink();
    out.reserve(batch.textBytes(row) + ELEMENT_BYTES);
    try (JsonGenerator json = Json.MAPPER.getFactory().createGenerator(out)) {
      json.writeStartObject();
      json.writeFieldName("log");
      if (isJson) {
        writeObject(batch, row, json);
      } else {
        json.writeString(text(asLogback(batch, row)));
      }
      json.writeStringField("offset", Offset.of(batch.eventId(row)));
      json.writeEndObject();
    }
    return out.toByteArray();
  }

  private String text(ILoggingEvent event) {
    String text = layout.doLayout(event);
    return escape ? HtmlEscapers.htmlEscaper().escape(text) : text;
  }

  private void writeObject(EventBatch batch, int row, JsonGenerator json) throws IOException {
    ILoggingEvent event = asLogback(batch, row);
    StackTraceElement[] callers = event.getCallerData();
    StackTraceElement caller = callers.length > 0 ? callers[0] : NO_CALLER;
    String className = caller.getClassName();
    json.writeStartObject();
    for (String member : MEMBERS) {
      if (!suppressed.contains(member)) {
        json.writeFieldName(member);
        switch (member) {
          case "timestamp" -> json.writeNumber(event.getTimeStamp());
          case "logLevel" -> json.writeString(batch.levelOf(row).name());
          case "threadName" -> json.writeString(event.getThreadName());
          case "className" -> json.writeString(className);
          case "simpleClassName" ->
              json.writeString(className.substring(className.lastIndexOf('.') + 1));
          case "lineNumber" -> json.writeNumber(caller.getLineNumber());
          case "message" -> json.writeString(event.getMessage());
          case "stackTrace" -> json.writeString(batch.throwable.get(row));
          case "loggerName" -> json.writeString(event.getLoggerName());
          case "mdc" -> writeMap(event.getMDCPropertyMap(), json);
          default -> json.writeBoolean(caller.isNativeMethod());
        }
      }
    }
    json.writeEndObject();
  }

  private static void writeMap(Map<String, String> map, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (Map.Entry<String, String> entry : map.entrySet()) {
      json.writeStringField(entry.getKey(), entry.getValue());
    }
    json.writeEndObject();
  }
}
