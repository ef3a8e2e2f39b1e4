package io.logloom.client.print;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The texts of one JSON line, by name; and the event's own fields, in their order. */
record FlatEvent(Map<String, String> members, Map<String, String> fields) {
  static final JsonFactory JSON = new JsonFactory();

  FlatEvent() {
    this(new HashMap<>(), new LinkedHashMap<>());
  }

  /** Replaces the contents. */
  void read(byte[] json, int offset, int length) throws IOException {
    members.clear();
    fields.clear();
    try (JsonParser parser = JSON.createParser(json, offset, length)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.VALUE_STRING) {
          members.put(name, parser.getText());
        } else if (name.equals("fields")) {
          for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            fields.put(key, parser.nextTextValue());
          }
        } else {
          parser.skipChildren();
        }
      }
    }
  }
}
