package io.logloom.client.print;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Events as RFC 4180 rows. Their own fields share the last column, as a JSON object. */
final class CsvLayout implements EventLayout {
  private static final List<String> COLUMNS =
      List.of(
          "timestamp",
          "level",
          "namespace",
          "application",
          "program",
          "host",
          "logger",
          "thread",
          "message",
          "throwable",
          "run",
          "instance",
          "container",
          "yarn_application",
          "file",
          "received",
          "id",
          "fields");

  /** What a spreadsheet would take for a formula. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@＝＋－＠]");

  @Override
  public String heading() {
    return String.join(",", COLUMNS) + "\r\n";
  }

  @Override
  public String of(FlatEvent event) throws IOException {
    if (!event.fields().isEmpty()) {
      StringWriter object = new StringWriter();
      try (JsonGenerator json = FlatEvent.JSON.createGenerator(object)) {
        json.writeStartObject();
        for (Map.Entry<String, String> field : event.fields().entrySet()) {
          json.writeStringField(field.getKey(), field.getValue());
        }
        json.writeEndObject();
      }
      event.members().put("fields", object.toString());
    }
    return row(event.members());
  }

  @Override
  public String ofNotice(String text) {
    return row(Map.of("level", "NOTICE", "message", text));
  }

  private static String row(Map<String, String> members) {
    StringJoiner row = new StringJoiner(",", "", "\r\n");
    COLUMNS.forEach(column -> row.add(cell(members.getOrDefault(column, ""))));
    return row.toString();
  }

  /** Always quoted, since some spreadsheets also split at semicolons. */
  private static String cell(String text) {
    String opening = FORMULA.matcher(text).lookingAt() ? "\"'" : "\"";
    return text.isEmpty() ? "" : opening + Terminal.printable(text).replace("\"", "\"\"") + '"';
  }
}
