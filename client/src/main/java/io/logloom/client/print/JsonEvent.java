package io.logloom.client.print;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The event of one JSON line. It is reused for the next line. */
final class JsonEvent implements PrintableEvent {
  private final JsonFactory json = new JsonFactory();
  private final Map<String, Member> byLabel = new HashMap<>();
  private final Map<Member, String> members = new EnumMap<>(Member.class);
  private final Map<String, String> fields = new LinkedHashMap<>();

  JsonEvent() {
    for (Member member : Member.values()) {
      byLabel.put(member.label(), member);
    }
  }

  void read(byte[] line, int offset, int length) throws IOException {
    members.clear();
    fields.clear();
    try (JsonParser parser = json.createParser(line, offset, length)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        Member member = byLabel.get(name);
        if (parser.nextToken() == JsonToken.VALUE_STRING && member != null) {
          members.put(member, parser.getText());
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

  @Override
  public @Nullable String get(Member member) {
    return members.get(member);
  }

  @Override
  public Map<String, String> fields() {
    return fields;
  }
}
