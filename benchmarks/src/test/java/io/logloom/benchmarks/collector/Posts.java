package io.logloom.benchmarks.collector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.core.Json;
import io.logloom.record.Attributes;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** A corpus as the requests of one kind of HTTP sender. */
record Posts(List<Post> posts, Map<String, String> headers) {
  private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");

  record Post(String path, byte[] body) {}

  /** As from a shipper, which mixes programs and hosts. */
  static Posts jsonLines(List<CorpusEvent> lines, int eventsARequest) {
    return new Posts(
        Lists.partition(lines, eventsARequest).stream()
            .map(batch -> batch.stream().map(Posts::jsonLine).collect(joining("\n")))
            .map(body -> new Post("/v1/events", body.getBytes(UTF_8)))
            .toList(),
        JSON);
  }

  static Posts pulse(List<CorpusEvent> lines, int eventsARequest) {
    List<Post> posts = new ArrayList<>();
    for (List<CorpusEvent> batch : bySource(lines, eventsARequest)) {
      String body = batch.stream().map(Posts::pulseEvent).collect(joining(",", "[", "]"));
      posts.add(new Post("/v2/events/" + batch.get(0).program(), body.getBytes(UTF_8)));
    }
    return new Posts(posts, JSON);
  }

  static Posts otlp(List<CorpusEvent> lines, int eventsARequest) {
    return new Posts(
        bySource(lines, eventsARequest).stream()
            .map(batch -> new Post("/v1/logs", otlpRequest(batch)))
            .toList(),
        Map.of("Content-Type", "application/x-protobuf"));
  }

  static Posts otlpJson(List<CorpusEvent> lines, int eventsARequest) {
    return new Posts(
        bySource(lines, eventsARequest).stream()
            .map(batch -> new Post("/v1/logs", otlpJsonRequest(batch)))
            .toList(),
        JSON);
  }

  Posts gzipped() throws IOException {
    List<Post> packed = new ArrayList<>();
    for (Post post : posts) {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      try (GZIPOutputStream out = new GZIPOutputStream(body)) {
        out.write(post.body());
      }
      packed.add(new Post(post.path(), body.toByteArray()));
    }
    Map<String, String> wider = new HashMap<>(headers);
    wider.put("Content-Encoding", "gzip");
    return new Posts(packed, wider);
  }

  private static List<List<CorpusEvent>> bySource(List<CorpusEvent> lines, int eventsARequest) {
    return lines.stream()
        .collect(groupingBy(line -> List.of(line.program(), line.host())))
        .values()
        .stream()
        .flatMap(ofSource -> Lists.partition(ofSource, eventsARequest).stream())
        .toList();
  }

  private static String jsonLine(CorpusEvent line) {
    ObjectNode event =
        Json.MAPPER
            .createObjectNode()
            .put("timestamp", Instant.ofEpochMilli(line.millis()).toString())
            .put("level", line.level().name())
            .put("program", line.program())
            .put("host", line.host())
            .put("thread", line.thread())
            .put("logger", line.logger())
            .put("message", line.message());
    if (!line.throwable().isEmpty()) {
      event.put("throwable", line.throwable());
    }
    line.fields().forEach(event::put);
    return event.toString();
  }

  private static String pulseEvent(CorpusEvent line) {
    ObjectNode event =
        Json.MAPPER
            .createObjectNode()
            .put("category", line.logger())
            .put("timestamp", line.millis())
            .put("level", line.level().name())
            .put("message", line.message())
            .put("threadName", line.thread());
    event.putObject("properties").put("hostname", line.host());
    return event.toString();
  }

  private static byte[] otlpJsonRequest(List<CorpusEvent> batch) {
    ObjectNode request = Json.MAPPER.createObjectNode();
    ObjectNode logs = request.putArray("resourceLogs").addObject();
    addAttribute(logs.withObject("resource"), Attributes.PROGRAM, batch.get(0).program());
    addAttribute(logs.withObject("resource"), Attributes.HOST, batch.get(0).host());
    for (CorpusEvent line : batch) {
      ObjectNode scope = logs.withArray("scopeLogs").addObject();
      scope.putObject("scope").put("name", line.logger());
      ObjectNode event = scope.putArray("logRecords").addObject();
      event
          .put("timeUnixNano", line.millis() + "000000")
          .put("severityNumber", line.level().severity());
      event.putObject("body").put("stringValue", line.message());
      addAttribute(event, Attributes.THREAD, line.thread());
    }
    return request.toString().getBytes(UTF_8);
  }

  private static void addAttribute(ObjectNode owner, String key, String value) {
    owner
        .withArray("attributes")
        .addObject()
        .put("key", key)
        .putObject("value")
        .put("stringValue", value);
  }

  private static byte[] otlpRequest(List<CorpusEvent> batch) {
    CorpusEvent first = batch.get(0);
    RecordEncoder encoder =
        new RecordEncoder(
            Source.anonymous(new StreamId("benchmark", "corpus", first.program()))
                .with(Attributes.HOST, first.host()));
    batch.forEach(line -> line.writeTo(encoder, encoder.events(), line.millis()));
    return encoder.finish();
  }
}
