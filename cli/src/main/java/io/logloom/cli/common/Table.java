package io.logloom.cli.common;

import io.logloom.client.print.Terminal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Rows of text in columns that line up. */
public final class Table {
  private static final int GAP = 2;

  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;

  public Table(String... headings) {
    widths = new int[headings.length];
    add((Object[]) headings);
  }

  /** A null is shown as a dash, and a line break is spelled out. */
  public void add(@Nullable Object... values) {
    // Escaping changes a cell's width, so it comes first.
    String[] cells =
        Arrays.stream(values)
            .map(value -> Terminal.printable(Objects.toString(value, "-")).replace("\n", "\\n"))
            .toArray(String[]::new);
    rows.add(cells);
    for (int i = 0; i < cells.length; i++) {
      widths[i] = Math.max(widths[i], cells[i].length());
    }
  }

  public void print() {
    StandardOutput.println(toString());
  }

  public boolean isEmpty() {
    return rows.size() == 1;
  }

  @Override
  public String toString() {
    StringJoiner lines = new StringJoiner("\n");
    for (String[] cells : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < cells.length; i++) {
        line.append(cells[i]).append(" ".repeat(widths[i] + GAP - cells[i].length()));
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines.toString();
  }
}
