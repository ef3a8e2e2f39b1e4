package io.logloom.store.parquet;

import java.util.Arrays;
import java.util.List;

/** A column of an event file, as an SQL engine sees it. */
public record TableColumn(String name, Type type) {
  /** {@code MAP} is from text to text. */
  public enum Type {
    TIME,
    INTEGER,
    TEXT,
    MAP
  }

  public static List<TableColumn> all() {
    return Arrays.stream(Column.values()).map(Column::inTable).distinct().toList();
  }
}
