package io.logloom.cli.common;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.client.JsonObject;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Option;

/**
 * Prints an answer as text or as JSON; mix it into a command. JSON is printed as the master sent
 * it, with any members that the text leaves out.
 */
public final class FormatOption {
  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  public boolean isJson() {
    return format == Format.JSON;
  }

  public <T extends Record> void print(JsonObject answer, Class<T> type, Function<T, String> text) {
    println(isJson() ? answer.toString() : text.apply(answer.as(type)));
  }

  /** Prints the table, or a line of JSON for each of its rows. */
  public void print(List<JsonObject> rows, Table table, String noteIfNone) {
    if (rows.isEmpty()) {
      System.err.println(noteIfNone);
    } else if (isJson()) {
      rows.forEach(row -> println(row.toString()));
    } else {
      table.print();
    }
  }
}
