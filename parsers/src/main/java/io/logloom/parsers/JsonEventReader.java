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
import io.logloom.parsers.JsonEvent.Kind;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON objects as events. Invalid UTF-8 is replaced, and a byte order mark ignored.
 *
 * <p>It parses bytes, which is fast. After a failure it parses the input again as characters: only
 * then does Jackson count columns and quote the input properly, and take any name of a member.
 */
public final class JsonEventReader {
  public static final int MAX_NESTING = 64;

  /** An object under a longer key is not flattened, since each member would repeat the key. */
  private static final int MAX_PREFIX_LENGTH = 200;

  /** Objects whose members are fields under their own names. */
  private static final Set<String> FIELDS = Set.of("fields", "mdc", "contextMap");

  private static final JsonFactory BYTES =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  /** Senders choose the keys, so a shared table of names could grow without limit. */
  private static final JsonFactory TEXT =
      BYTES.rebuild().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  /** Reads from a parser that stands before the first token. */
  @FunctionalInterface
  public interface Reading {
    void from(JsonParser parser) throws IOException;
  }

  /**
   * A member whose value is a string.
   *
   * @param opening all the input between the token before and the string's text
   */
  private record Member(Utf8 opening, String key, int slot) {}

  private final JsonBytesParser.Factory parsers = new JsonBytesParser.Factory(BYTES);
  private final JsonEvent event;

  /**
   * The last string member at each of an object's first places. A logger repeats its keys in the
   * same order, and comparing one is much faster than parsing it.
   */
  private final @Nullable Member[] members = new Member[32];

  /** The zone applies to times that have none. */
  public JsonEventReader(ZoneId zone) {
    this(() -> zone);
  }

  /** Asks for the zone only if a time needs it. */
  public JsonEventReader(Supplier<ZoneId> zone) {
    event = new JsonEvent(new TimestampParser(zone, Duration.ZERO));
  }

  /** Parses a line that holds exactly one object. Returns null for any other line. */
  public @Nullable JsonEvent line(byte[] bytes, int from, int to) {
    try (JsonParser parser = parsers.open(textOf(bytes, from, to))) {
      return onlyObject(parser);
    } catch (IOException doubt) {
      try (JsonParser parser = openCharacters(bytes, from, to)) {
        return onlyObject(parser);
      } catch (IOException notJson) {
        return null;
      }
    }
  }

  private @Nullable JsonEvent onlyObject(JsonParser parser) throws IOException {
    JsonEvent only = parser.nextToken() == JsonToken.START_OBJECT ? object(parser) : null;
    return parser.nextToken() == null ? only : null;
  }

  /**
   * Reads objects and arrays of objects, with any white space between them.
   *
   * @throws IllegalArgumentException with the reason and position, also if the consumer threw one
   */
  public void all(byte[] bytes, int from, int to, Consumer<JsonEvent> events) {
    Delivery delivery = new Delivery(events);
    try (JsonParser parser = parsers.open(textOf(bytes, from, to))) {
      delivery.from(parser);
    } catch (IOException | IllegalArgumentException doubt) {
      read(bytes, from, to, delivery);
    } finally {
      event.release();
    }
  }

  /** Gives the consumer each event once, also if the input is parsed again. */
  private final class Delivery implements Reading {
    private final Consumer<JsonEvent> events;
    private int delivered;
    private @Nullable IllegalArgumentException refusal;

    Delivery(Consumer<JsonEvent> events) {
      this.events = events;
    }

    @Override
    public void from(JsonParser parser) throws IOException {
      int index = 0;
      boolean inArray = false;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
          inArray = !inArray;
          continue;
        }
        JsonEvent next = object(parser);
        if (index++ == delivered) {
          deliver(next);
        }
      }
    }

    private void deliver(JsonEvent next) {
      if (refusal != null) {
        throw refusal;
      }
      try {
        events.accept(next);
        delivered++;
      } catch (IllegalArgumentException e) {
        refusal = e;
        throw e;
      }
    }
  }

  /** Reads any JSON within this class's limits, and fails as {@link #all} does. */
  public static void read(byte[] bytes, int from, int to, Reading reading) {
    try (JsonParser parser = openCharacters(bytes, from, to)) {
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
    event.clear();
    JsonBytesParser bytes = parser instanceof JsonBytesParser own ? own : null;
    for (int place = 0; ; place++) {
      Member expected = bytes != null && place < members.length ? members[place] : null;
      Utf8 text = bytes != null && expected != null ? bytes.stringAfter(expected.opening()) : null;
      if (expected != null && text != null) {
        event.put(Kind.MEMBER, expected.key(), expected.slot(), text);
      } else if (!member(parser, place)) {
        return event;
      }
    }
  }

  /** Returns false at the object's end. */
  private boolean member(JsonParser parser, int place) throws IOException {
    int start = parser instanceof JsonBytesParser bytes ? bytes.position() : 0;
    String key = parser.nextFieldName();
    if (key == null) {
      return false;
    }
    JsonToken token = parser.nextToken();
    if (token == JsonToken.START_OBJECT && FIELDS.contains(key)) {
      flatten(parser, "", Kind.FIELD);
    } else if (token == JsonToken.START_OBJECT && key.equals("properties")) {
      flatten(parser, "", Kind.PROPERTY);
    } else {
      if (token == JsonToken.VALUE_STRING
          && place < members.length
          && parser instanceof JsonBytesParser bytes
          && bytes.position() - start <= MAX_PREFIX_LENGTH) {
        members[place] = new Member(bytes.inputSince(start), key, EventPart.slotOf(key));
      }
      value(parser, key, Kind.MEMBER);
    }
    return true;
  }

  private void flatten(JsonParser parser, String prefix, Kind kind) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      // The parser's own string knows its hash already.
      value(parser, prefix.isEmpty() ? key : prefix + key, kind);
    }
  }

  private void value(JsonParser parser, String key, Kind kind) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT && key.length() < MAX_PREFIX_LENGTH) {
      flatten(parser, key + ".", kind);
    } else if (token != JsonToken.VALUE_NULL) {
      Utf8 text = token.isStructStart() ? Utf8.of(asJson(parser)) : JsonBytesParser.textOf(parser);
      event.put(kind, key, text);
    }
  }

  private static String asJson(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = TEXT.createGenerator(text)) {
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

  private static JsonParser openCharacters(byte[] bytes, int from, int to) throws IOException {
    return TEXT.createParser(textOf(bytes, from, to).toString());
  }

  private static Utf8 textOf(byte[] bytes, int from, int to) {
    int afterMark = Math.min(from + BYTE_ORDER_MARK.length, to);
    boolean marked =
        Arrays.equals(bytes, from, afterMark, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    int start = marked ? afterMark : from;
    return Utf8.of(bytes, start, to - start);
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
