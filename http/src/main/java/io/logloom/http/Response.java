package io.logloom.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.logloom.core.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;

/** What a handler answers. */
public sealed interface Response {
  String JSON = "application/json";
  String JSON_LINES = "application/x-ndjson";
  String TEXT = "text/plain; charset=utf-8";
  int MAX_NOTICE_LENGTH = 2_000;

  /** Compact JSON, because monitoring scripts cut a body at its first space. */
  static Response json(Object value) throws IOException {
    return Whole.json(200, value);
  }

  static Response text(String text) {
    return bytes(TEXT, text.getBytes(UTF_8));
  }

  static Response bytes(String contentType, byte[] body) {
    return new Whole(200, contentType, body);
  }

  /** Says in a header what is missing, if anything is, from a body that has no place for that. */
  default Response withNotices(Collection<String> notices) {
    return withSentences("Logloom-Notice", notices);
  }

  /** Adds the header unless there are none. */
  default Response withSentences(String header, Collection<String> sentences) {
    String text =
        CharMatcher.inRange(' ', '~').negate().replaceFrom(String.join("; ", sentences), '?');
    return text.isEmpty()
        ? this
        : withHeader(header, Ascii.truncate(text, MAX_NOTICE_LENGTH, "..."));
  }

  default Response withHeader(String name, String value) {
    return new WithHeader(this, name, value);
  }

  /**
   * An answer of any length. The headers leave with the first flush or full buffer. A failure
   * before that is an ordinary error; a later one cuts the connection short of HTTP's final chunk,
   * so that no client takes the part for the whole.
   */
  static Response stream(String contentType, Body body) {
    return new Streamed(contentType, body);
  }

  /** Writes a streamed answer. The stream is buffered, and throws once the client has gone. */
  @FunctionalInterface
  interface Body {
    void writeTo(OutputStream out) throws Exception;
  }

  /** An answer that is known before it is sent. */
  record Whole(int status, String contentType, byte[] body) implements Response {
    static Whole json(int status, Object value) throws IOException {
      return new Whole(status, JSON, Json.MAPPER.writeValueAsBytes(value));
    }
  }

  /** Another answer, and one more header. */
  record WithHeader(Response answer, String name, String value) implements Response {}

  /** An answer that is made while it is sent. */
  record Streamed(String contentType, Body body) implements Response {}
}
