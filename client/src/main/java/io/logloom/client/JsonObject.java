package io.logloom.client;

import static io.logloom.client.LogloomException.failed;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A small answer of the master's. Numbers are kept as their text, and nulls are left out. */
public final class JsonObject {
  private static final JsonFactory JSON = new JsonFactory();

  private final Map<String, Object> fields = new LinkedHashMap<>();
  private final String source;

  private JsonObject(JsonParser parser, String document) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      if (parser.nextToken() != JsonToken.VALUE_NULL) {
        fields.put(name, value(parser, document));
      }
    }
    source = document.substring(start, (int) parser.currentLocation().getCharOffset());
  }

  public static JsonObject parse(String document) throws IOException {
    try (JsonParser parser = JSON.createParser(document)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(parser, "Not a JSON object");
      }
      return new JsonObject(parser, document);
    }
  }

  private static Object value(JsonParser parser, String document) throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      return new JsonObject(parser, document);
    }
    if (!parser.isExpectedStartArrayToken()) {
      return parser.getText();
    }
    List<Object> values = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      values.add(value(parser, document));
    }
    return values;
  }

  /**
   * This object as a record of {@link io.logloom.client.api}, which says what may be missing. Such
   * a member is read as empty, zero, false or null.
   */
  public <T extends Record> T as(Class<T> type) {
    return RecordMapper.read(this, type);
  }

  /** The records of an answer that is an array. */
  public <T extends Record> List<T> asListOf(Class<T> type) {
    return objects(MasterClient.ITEMS).stream().map(item -> item.as(type)).toList();
  }

  Map<String, Object> members() {
    return fields;
  }

  public Set<String> names() {
    return fields.keySet();
  }

  public Optional<String> optionalText(String name) {
    return Optional.ofNullable(fields.get(name)).map(Object::toString);
  }

  public String text(String name) {
    return required(fields.get(name), name).toString();
  }

  /** For a member that only some answers have, where this one must. */
  public static <T> T required(@Nullable T member, String name) {
    if (member == null) {
      throw missing(name);
    }
    return member;
  }

  static LogloomException missing(String name) {
    return failed("The master's answer has no '" + name + "'; is it of another version?");
  }

  public long number(String name) {
    return Long.parseLong(text(name));
  }

  public Optional<JsonObject> object(String name) {
    return Optional.ofNullable((JsonObject) fields.get(name));
  }

  public List<String> texts(String name) {
    return list(name).stream().map(Object::toString).toList();
  }

  /** Every member, as text. */
  public Map<String, String> textMap() {
    Map<String, String> texts = new LinkedHashMap<>();
    fields.forEach((name, value) -> texts.put(name, value.toString()));
    return texts;
  }

  public Map<String, String> textMap(String name) {
    return fields.get(name) instanceof JsonObject object ? object.textMap() : Map.of();
  }

  public List<JsonObject> objects(String name) {
    return list(name).stream().map(JsonObject.class::cast).toList();
  }

  private List<?> list(String name) {
    return (List<?>) fields.getOrDefault(name, List.of());
  }

  /** The JSON as the master sent it. */
  @Override
  public String toString() {
    return source;
  }
}
