package io.logloom.cli.reading;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.logloom.cli.Terminal;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** An event as text: {@code time LEVEL program#instance@host [thread] logger: message {fields}}. */
final class TextLayout {
  private static final JsonFactory JSON = new JsonFactory();

  private static final int LEVEL_WIDTH = 5;

  private final Map<String, String> members = new HashMap<>();
  private final StringBuilder fields = new StringBuilder();
  private final StringBuilder line = new StringBuilder();

  /** The lines of one JSON event, each with its line break. */
  String of(byte[] json, int offset, int length) throws IOException {
    read(json, offset, length);
    line.setLength(0);
    String level = members.getOrDefault("level", "");
    line.append(members.get("timestamp"))
        .append(' ')
        .append(level)
        .append(" ".repeat(Math.max(0, LEVEL_WIDTH - level.length())));
    append(" ", "program", "");
    String container = members.get("container");
    if (container != null) {
      // Of a container's id, only the last number tells it from the others of its run.
      members.putIfAbsent("instance", container.substring(container.lastIndexOf('_') + 1));
    }
    append("#", "instance", "");
    append("@", "host", "");
    append(" [", "thread", "]");
    append(" ", "logger", "");
    line.append(':');
    append(" ", "message", "");
    if (fields.length() > 0) {
      line.append(" {").append(fields).append('}');
    }
    append("\n", "throwable", "");
    return Terminal.printable(line.append('\n').toString());
  }

  private void read(byte[] json, int offset, int length) throws IOException {
    members.clear();
    fields.setLength(0);
    try (JsonParser parser = JSON.createParser(json, offset, length)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        JsonToken value = parser.nextToken();
        if (value == JsonToken.VALUE_STRING) {
          members.put(name, parser.getText());
        } else if (value == JsonToken.START_OBJECT) {
          for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            fields
                .append(fields.length() > 0 ? ", " : "")
                .append(key)
                .append('=')
                .append(parser.nextTextValue());
          }
        }
      }
    }
  }

  private void append(String before, String member, String after) {
    String value = members.get(member);
    if (value != null) {
      line.append(before).append(value).append(after);
    }
  }
}
