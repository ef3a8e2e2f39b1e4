package io.logloom.runnables.collector.http;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import io.logloom.core.Json;
import io.logloom.core.ingest.Rejections;
import io.logloom.core.redact.Redactor;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/** The answers that OTLP/HTTP specifies, each in the encoding of its request. */
final class OtlpResponses {
  private static final String PROTOBUF = "application/x-protobuf";

  // The fields of google.rpc.Status.
  private static final int CODE = 1;
  private static final int MESSAGE = 2;

  private OtlpResponses() {}

  static Response success(Request request, RequestRecords posted) throws IOException {
    ExportLogsServiceResponse.Builder answer = ExportLogsServiceResponse.newBuilder();
    Map<String, Object> json = Map.of();
    Rejections rejections = posted.rejections();
    int rejected = rejections.events() + posted.dropped();
    if (rejected > 0) {
      String reason =
          rejections.events() > 0
              ? Redactor.maskCredentials(rejections.firstReason())
              : "The namespace is over its daily quota";
      answer.getPartialSuccessBuilder().setRejectedLogRecords(rejected).setErrorMessage(reason);
      json =
          Map.of(
              "partialSuccess",
              Map.of("rejectedLogRecords", Integer.toString(rejected), "errorMessage", reason));
    }
    return OtlpHandler.isJson(request)
        ? Response.json(json)
        : Response.bytes(PROTOBUF, answer.build().toByteArray());
  }

  /**
   * A {@code google.rpc.Status}. A sender that names neither encoding is a person, and gets JSON.
   */
  static Response.Whole failure(String contentType, ApiException failure) throws IOException {
    ErrorCode code = failure.code();
    String message = String.valueOf(failure.getMessage());
    if (!contentType.toLowerCase(Locale.ROOT).contains("protobuf")) {
      byte[] json =
          Json.MAPPER.writeValueAsBytes(Map.of("code", rpcCode(code), "message", message));
      return new Response.Whole(code.httpStatus(), Response.JSON, json);
    }
    UnknownFieldSet status =
        UnknownFieldSet.newBuilder()
            .addField(CODE, Field.newBuilder().addVarint(rpcCode(code)).build())
            .addField(
                MESSAGE,
                Field.newBuilder().addLengthDelimited(ByteString.copyFromUtf8(message)).build())
            .build();
    return new Response.Whole(code.httpStatus(), PROTOBUF, status.toByteArray());
  }

  private static int rpcCode(ErrorCode code) {
    return switch (code) {
      case BAD_REQUEST -> 3; // INVALID_ARGUMENT
      case FORBIDDEN -> 7; // PERMISSION_DENIED
      case TOO_LARGE, BUSY -> 8; // RESOURCE_EXHAUSTED
      case NOT_FOUND, METHOD_NOT_ALLOWED -> 12; // UNIMPLEMENTED
      case INTERNAL -> 13;
      case UNAVAILABLE -> 14;
      case UNAUTHORIZED -> 16; // UNAUTHENTICATED
    };
  }
}
