package io.logloom.cli.programs;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import java.util.List;
import picocli.CommandLine.Option;

/** Prints objects as a table, or as a line of JSON each; mix it into a command. */
final class ListOptions {
  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  /** JSON is printed as the master sent it, with any members that the table leaves out. */
  void print(List<JsonObject> rows, Table table, String noteIfNone) {
    StandardOutput out = new StandardOutput();
    if (rows.isEmpty()) {
      System.err.println(noteIfNone);
    } else if (format == Format.JSON) {
      rows.forEach(row -> out.println(row.toString()));
    } else {
      out.println(table.toString());
    }
  }
}
