package io.logloom.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.undertow.server.HttpServerExchange;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a client asked. A missing or malformed parameter is refused as a bad request. */
public final class Request {
  private static final int MAX_JSON_BYTES = 256 << 10;
  private static final ObjectMapper STRICT_JSON =
      JsonMapper.builder()
          .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private final HttpServerExchange exchange;
  private final Map<String, String> pathParameters;
  private final InputStream body;
  private final Caller caller;

  Request(
      HttpServerExchange exchange,
      Map<String, String> pathParameters,
      InputStream body,
      Caller caller) {
    this.exchange = exchange;
    this.pathParameters = pathParameters;
    this.body = body;
    this.caller = caller;
  }

  static String pathOf(HttpServerExchange exchange) {
    String uri = exchange.getRequestURI();
    return exchange.isHostIncludedInRequestURI() ? uri.replaceFirst("[^/]*//[^/]*", "") : uri;
  }

  /** As it was sent. */
  public String rawPath() {
    return pathOf(exchange);
  }

  /** As it was sent, or empty. */
  public String rawQuery() {
    return exchange.getQueryString();
  }

  /** The path segment that the route calls <code>{name}</code>. */
  public String path(String name) {
    return Objects.requireNonNull(pathParameters.get(name), name);
  }

  /** Nobody, on a route that is open to all. */
  public Caller caller() {
    return caller;
  }

  /** What the {@code Authorization} header has after this scheme, such as {@code Bearer}. */
  public Optional<String> credential(String scheme) {
    return header("Authorization")
        .filter(value -> value.regionMatches(true, 0, scheme + " ", 0, scheme.length() + 1))
        .map(value -> value.substring(scheme.length()).strip());
  }

  public String remoteAddress() {
    return exchange.getSourceAddress().getAddress().getHostAddress();
  }

  /** A proxy appends its client's address; what comes before that, the client may have made up. */
  public String clientAddress(Endpoint endpoint) {
    return header("X-Forwarded-For")
        .filter(chain -> endpoint.proxy() != null)
        .map(chain -> chain.substring(chain.lastIndexOf(',') + 1).strip())
        .filter(address -> address.matches("[\\p{XDigit}.:]{2,45}"))
        .orElse(remoteAddress());
  }

  public Optional<String> header(String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  /** Not by Undertow's parser, which throws on some cookies of other servers on the host. */
  public Optional<String> cookie(String name) {
    return Stream.ofNullable(exchange.getRequestHeaders().get("Cookie"))
        .flatMap(List::stream)
        .flatMap(header -> Arrays.stream(header.split(";")))
        .map(String::strip)
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> pair.substring(name.length() + 1))
        .findFirst();
  }

  /** Every value of a repeatable query parameter, in order. */
  public List<String> all(String name) {
    Deque<String> values = exchange.getQueryParameters().get(name);
    return values == null ? List.of() : List.copyOf(values);
  }

  public List<String> atLeastOne(String name) {
    return all(name).isEmpty() ? List.of(required(name)) : all(name);
  }

  public Optional<String> optional(String name) {
    List<String> values = all(name);
    if (values.size() > 1) {
      throw ApiException.badRequest("Give '%s' once, got %s".formatted(name, values));
    }
    return values.stream().findFirst();
  }

  /** The parser refuses a value by throwing {@link IllegalArgumentException}. */
  public <T> Optional<T> optional(String name, Function<String, T> parser) {
    try {
      return optional(name).map(parser);
    } catch (IllegalArgumentException e) {
      throw new ApiException(
          ErrorCode.BAD_REQUEST, "Bad '%s': %s".formatted(name, e.getMessage()), e);
    }
  }

  public String required(String name) {
    return optional(name)
        .orElseThrow(() -> ApiException.badRequest("'%s' is required".formatted(name)));
  }

  /** The parser refuses a value by throwing {@link IllegalArgumentException}. */
  public <T> T required(String name, Function<String, T> parser) {
    required(name);
    return optional(name, parser).orElseThrow();
  }

  /** False where it is absent. */
  public boolean flag(String name) {
    String text = optional(name).orElse("false");
    if (!text.matches("true|false")) {
      throw ApiException.badRequest("'%s' must be true or false, got '%s'".formatted(name, text));
    }
    return text.equals("true");
  }

  /** A whole number from {@code min} to {@code max}, both included. */
  public int integer(String name, int fallback, int min, int max) {
    String text = optional(name).orElse(Integer.toString(fallback));
    if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
      throw ApiException.badRequest(
          "'%s' must be a whole number from %d to %d, got '%s'".formatted(name, min, max, text));
    }
    return Integer.parseInt(text);
  }

  /**
   * A small JSON body, or nothing where it is empty. One that does not fit the type is refused with
   * the {@code example}, and so is a null in a list or a map.
   */
  public <T> Optional<T> json(TypeReference<T> type, String example) throws IOException {
    try (JsonParser parser = STRICT_JSON.createParser(body(MAX_JSON_BYTES))) {
      return parser.nextToken() == null
          ? Optional.empty()
          : Optional.ofNullable(STRICT_JSON.readValue(parser, type));
    } catch (JsonProcessingException e) {
      throw new ApiException(ErrorCode.BAD_REQUEST, "The body must look like " + example, e);
    }
  }

  /** The body, which fails the request as too large when read past {@code maxBytes}. */
  public InputStream body(long maxBytes) {
    return new BoundedInputStream(body, maxBytes);
  }
}
