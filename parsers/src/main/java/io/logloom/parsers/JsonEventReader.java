package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as events. Invalid UTF-8 is replaced, and a byte order mark ignored. */
public final class JsonEventReader {
  public static final int MAX_NESTING = 64;

  /** An object under a longer key is not flattened, since each member would repeat the key. */
  private static final int MAX_PREFIX_LENGTH = 200;

  /** Objects whose members are fields under their own names. */
  private static final Set<String> FIELDS = Set.of("fields", "mdc", "contextMap");

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          // Senders choose the keys, so a shared table of names could grow without limit.
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  /** Reads from a parser that stands before the first token. */
  @FunctionalInterface
  public interface Reading {
    void from(JsonParser parser) throws IOException;
  }

  private final TimestampParser times;
  private final SourceCache sources = new SourceCache();

  /** The zone applies to times that have none. */
  public JsonEventReader(ZoneId zone) {
    this(() -> zone);
  }

  /** Asks for the zone only if a time needs it. */
  public JsonEventReader(Supplier<ZoneId> zone) {
    times = new TimestampParser(zone, Duration.ZERO);
  }

  /** Parses a line that holds exactly one object. Returns null for any other line. */
  public @Nullable JsonEvent line(byte[] bytes, int from, int to) {
    try (JsonParser parser = open(bytes, from, to)) {
      JsonEvent event = parser.nextToken() == JsonToken.START_OBJECT ? object(parser) : null;
      return parser.nextToken() == null ? event : null;
    } catch (IOException notJson) {
      return null;
    }
  }

  /**
   * Reads objects and arrays of objects, with any white space between them.
   *
   * @throws IllegalArgumentException with the reason and position, also if the consumer threw one
   */
  public void all(byte[] bytes, int from, int to, Consumer<JsonEvent> events) {
    read(
        bytes,
        from,
        to,
        parser -> {
          for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token != JsonToken.START_ARRAY) {
              events.accept(object(parser));
              continue;
            }
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              events.accept(object(parser));
            }
          }
        });
  }

  /** Reads any JSON within this class's limits, and fails as {@link #all} does. */
  public static void read(byte[] bytes, int from, int to, Reading reading) {
    try (JsonParser parser = open(bytes, from, to)) {
      try {
        reading.from(parser);
      } catch (JsonProcessingException | IllegalArgumentException e) {
        JsonLocation where = parser.currentLocation();
        throw new IllegalArgumentException(
            "At line %d, column %d of the JSON: %s"
                .formatted(where.getLineNr(), where.getColumnNr(), reasonOf(e)),
            e);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Reading from memory cannot fail", e);
    }
  }

  /** Reads the object at whose start the parser stands. */
  public JsonEvent object(JsonParser parser) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new JsonParseException(parser, "An event must be an object");
    }
    JsonEvent event = new JsonEvent(times, sources);
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_OBJECT && FIELDS.contains(key)) {
        flatten(parser, "", event::putField);
      } else if (parser.currentToken() == JsonToken.START_OBJECT && key.equals("properties")) {
        flatten(parser, "", event::putProperty);
      } else {
        value(parser, key, event::put);
      }
    }
    return event;
  }

  private static void flatten(JsonParser parser, String prefix, BiConsumer<String, String> members)
      throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      value(parser, prefix + key, members);
    }
  }

  private static void value(JsonParser parser, String key, BiConsumer<String, String> members)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT && key.length() < MAX_PREFIX_LENGTH) {
      flatten(parser, key + ".", members);
    } else if (token.isStructStart()) {
      members.accept(key, asJson(parser));
    } else if (token != JsonToken.VALUE_NULL) {
      members.accept(key, parser.getText());
    }
  }

  private static String asJson(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
          out.writeNumber(parser.getText());
        } else {
          out.copyCurrentEvent(parser);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      } while (depth > 0 && parser.nextToken() != null);
    }
    return text.toString();
  }

  private static JsonParser open(byte[] bytes, int from, int to) throws IOException {
    String text = new String(bytes, from, to - from, UTF_8);
    return JSON.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  /** Jackson's message, without the details that are meant for programmers. */
  private static String reasonOf(Exception failure) {
    if (!(failure instanceof JsonProcessingException json)) {
      return String.valueOf(failure.getMessage());
    }
    String remark =
        json instanceof StreamConstraintsException
            ? ", from `[^`]*`"
            : " \\((start marker at|for \\w+ starting at) .*";
    // Drop the token: it may be an unquoted secret, which redaction would not recognise.
    return json.getOriginalMessage()
        .replaceFirst(remark, "")
        .replaceFirst("(?s)(?<=^Unrecognized token) '.*'(?=: was expecting)", "");
  }
}
