package io.logloom.runnables.collector.http;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.ingest.OtlpRequests;
import io.logloom.core.ingest.OtlpRequests.Decoded;
import io.logloom.core.ingest.Rejections;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.http.Request;
import io.logloom.parsers.RecordBatcher;
import io.logloom.record.PartitionKey;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.runnables.collector.kafka.EventCopier;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * OTLP requests, from OpenTelemetry's exporters and from Logloom's own publishers. One that is fit
 * to be a Kafka record goes unchanged; any other is cut up by stream and size.
 */
final class OtlpHandler {
  /** Kafka's default limit, less room for what it adds. */
  private static final int MAX_RECORD_BYTES = 1_000_000;

  private static final byte RESOURCE_LOGS_TAG = 0x0A;

  private OtlpHandler() {}

  static boolean isJson(Request request) {
    return request.header("Content-Type").orElse("").toLowerCase(Locale.ROOT).contains("json");
  }

  static void read(Request request, byte[] body, RequestRecords out) {
    read(isJson(request) ? OtlpJson.toProtobuf(body) : body, request.header("Logloom-Key"), out);
  }

  /** Only Logloom's own publishers send a {@code key}. */
  static void read(byte[] otlp, Optional<String> key, RequestRecords out) {
    if (otlp.length > 0 && otlp[0] != RESOURCE_LOGS_TAG) {
      throw new IllegalArgumentException(
          "Not OTLP logs in protocol buffers; for JSON, send Content-Type: application/json");
    }
    Decoded request;
    try {
      request = OtlpRequests.decode(otlp, System.currentTimeMillis());
    } catch (UndecodableRecordException e) {
      if (key.isPresent()) {
        // Logloom's publishers read only the status, and would miss a partial success.
        throw new IllegalArgumentException(e.getMessage(), e);
      }
      encode(salvage(otlp, out.rejections()), out);
      return;
    }
    EventBatch events = request.events;
    List<StreamId> streams = events.origins().stream().map(Origin::stream).distinct().toList();
    key.ifPresent(header -> streams.forEach(stream -> checkKey(header, stream)));
    if (events.size() > 0 && streams.size() == 1 && otlp.length <= MAX_RECORD_BYTES) {
      out.add(new RecordBatcher.Finished(streams.get(0), events.size(), otlp));
    } else {
      encode(request, out);
    }
  }

  private static Decoded salvage(byte[] otlp, Rejections rejections) {
    Decoded request;
    try {
      request = OtlpRequests.salvage(otlp, System.currentTimeMillis(), rejections);
    } catch (UndecodableRecordException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    if (request.events.size() == 0 && rejections.events() > 0) {
      throw new IllegalArgumentException("No event can be stored. " + rejections.firstReason());
    }
    return request;
  }

  private static void encode(Decoded request, RequestRecords out) {
    EventBatch events = request.events;
    List<Source> sources = EventCopier.sourcesOf(events);
    for (int row = 0; row < events.size(); row++) {
      out.makeRoom();
      EventCopier.write(request, row, out.next(sources.get(events.origin.get(row))));
    }
  }

  /** The key that is used is always the collector's own, whichever kind the sender has. */
  private static void checkKey(String header, StreamId stream) {
    // A header cannot carry every name, so only what is ASCII can be compared.
    boolean comparable = stream.toString().chars().allMatch(c -> c < 0x7F && c != ' ' && c != '%');
    if (comparable
        && Arrays.stream(PartitionKey.values()).noneMatch(kind -> kind.of(stream).equals(header))) {
      throw new IllegalArgumentException(
          "Logloom-Key is '%.300s', but the events are of %s".formatted(header, stream));
    }
  }
}
