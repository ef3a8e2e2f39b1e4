package io.logloom.cli.programs;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** Prints objects as a table, or as a line of JSON each; mix it into a command. */
final class ListOptions {
  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  /** A column is headed by the first word of its field's name. */
  void print(List<JsonObject> rows, String noteIfNone, String... fields) {
    StandardOutput out = new StandardOutput();
    if (rows.isEmpty()) {
      System.err.println(noteIfNone);
    } else if (format == Format.JSON) {
      rows.forEach(row -> out.println(row.toString()));
    } else {
      Table table =
          new Table(Arrays.stream(fields).map(ListOptions::heading).toArray(String[]::new));
      for (JsonObject row : rows) {
        table.add(Arrays.stream(fields).map(field -> cell(row, field)).toArray(String[]::new));
      }
      out.println(table.toString());
    }
  }

  private static String heading(String field) {
    return field.replaceFirst("[A-Z].*", "").toUpperCase(Locale.ROOT);
  }

  private static String cell(JsonObject row, String field) {
    return row.optionalText(field).orElse("-");
  }
}
