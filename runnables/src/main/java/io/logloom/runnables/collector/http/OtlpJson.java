package io.logloom.runnables.collector.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import io.logloom.parsers.JsonEventReader;
import io.logloom.runnables.http.ApiException;
import io.logloom.runnables.http.ErrorCode;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.LogsData;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;

/** Turns OTLP's JSON into its protocol buffers. */
final class OtlpJson {
  /** The library builds a tree of all of them, at about 100 bytes each. */
  static final int MAX_TOKENS = 1_000_000;

  private OtlpJson() {}

  static byte[] toProtobuf(byte[] json) {
    JsonEventReader.read(json, 0, json.length, OtlpJson::checkShape);
    String text = new String(json, UTF_8);
    // The same message as a request, without gRPC.
    LogsData.Builder request = LogsData.newBuilder();
    try {
      JsonFormat.parser().ignoringUnknownFields().merge(text.substring(text.indexOf('{')), request);
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalArgumentException("Not OTLP logs: %.300s".formatted(e.getMessage()), e);
    }
    request.getResourceLogsBuilderList().stream()
        .flatMap(resource -> resource.getScopeLogsBuilderList().stream())
        .flatMap(scope -> scope.getLogRecordsBuilderList().stream())
        .forEach(OtlpJson::correctIds);
    return request.build().toByteArray();
  }

  /** Unknown members have to be ignored, so without this any JSON would pass as no events. */
  private static void checkShape(JsonParser parser) throws IOException {
    boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
    boolean hasLogs = false;
    int tokens = 0;
    for (; isObject && !parser.getParsingContext().inRoot(); tokens++) {
      hasLogs |=
          parser.nextToken() == JsonToken.FIELD_NAME
              && parser.getParsingContext().getNestingDepth() == 1
              && parser.currentName().matches("resourceLogs|resource_logs");
      if (tokens > MAX_TOKENS) {
        throw new ApiException(
            ErrorCode.TOO_LARGE,
            "The JSON has more than %d tokens; send it in parts".formatted(MAX_TOKENS));
      }
    }
    if (!isObject || (!hasLogs && tokens > 1) || parser.nextToken() != null) {
      throw new IllegalArgumentException(
          "OTLP is one object with 'resourceLogs'; JSON lines go to /v1/events");
    }
  }

  private static void correctIds(LogRecord.Builder log) {
    log.setTraceId(fromHex(log.getTraceId())).setSpanId(fromHex(log.getSpanId()));
  }

  /** OTLP writes ids in hexadecimal, which the library has read as Base64. */
  private static ByteString fromHex(ByteString misread) {
    String written = Base64.getEncoder().encodeToString(misread.toByteArray());
    return written.matches("(\\p{XDigit}{16}){1,2}")
        ? ByteString.copyFrom(HexFormat.of().parseHex(written))
        : misread;
  }
}
