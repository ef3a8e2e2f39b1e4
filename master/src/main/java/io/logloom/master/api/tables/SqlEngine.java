package io.logloom.master.api.tables;

import static java.util.stream.Collectors.joining;

import io.logloom.store.parquet.TableColumn;
import java.util.List;
import java.util.stream.Stream;

/** An SQL engine, and the statements that declare the sealed files as its table. */
enum SqlEngine {
  SPARK(
      """
      CREATE TABLE IF NOT EXISTS %1$s (
      %2$s
      )
      USING parquet
      PARTITIONED BY (`day`, `namespace`)
      LOCATION %3$s;

      MSCK REPAIR TABLE %1$s SYNC PARTITIONS;
      """),
  HIVE(
      """
      CREATE EXTERNAL TABLE IF NOT EXISTS %1$s (
      %2$s
      )
      PARTITIONED BY (`day` DATE, `namespace` STRING)
      STORED AS PARQUET
      LOCATION %3$s;

      MSCK REPAIR TABLE %1$s SYNC PARTITIONS;
      """),
  TRINO(
      """
      CREATE TABLE IF NOT EXISTS %1$s (
      %2$s
      )
      WITH (
        format = 'PARQUET',
        partitioned_by = ARRAY['day', 'namespace'],
        external_location = %3$s
      );

      CALL system.sync_partition_metadata(%4$s, %5$s, 'FULL');
      """);

  private static final String NAMESPACE = "namespace";

  private final String template;

  SqlEngine(String template) {
    this.template = template;
  }

  /** Statements that define the table and find its partitions. They can be run again. */
  String define(String database, String table, String location) {
    // The files repeat the namespace, but a table cannot have it as both kinds of column.
    Stream<String> columns =
        TableColumn.all().stream()
            .filter(column -> !column.name().equals(NAMESPACE))
            .map(column -> name(column.name()) + " " + type(column.type()));
    List<String> partitions =
        this == HIVE
            ? List.of()
            : List.of(name("day") + " DATE", name(NAMESPACE) + " " + type(TableColumn.Type.TEXT));
    return template.formatted(
        name(database) + "." + name(table),
        Stream.concat(columns, partitions.stream()).collect(joining(",\n  ", "  ", "")),
        text(location),
        text(database),
        text(table));
  }

  private String type(TableColumn.Type type) {
    return switch (type) {
      case TIME -> this == TRINO ? "TIMESTAMP(3)" : "TIMESTAMP";
      case INTEGER -> "BIGINT";
      case TEXT -> this == TRINO ? "VARCHAR" : "STRING";
      case MAP -> this == TRINO ? "MAP(VARCHAR, VARCHAR)" : "MAP<STRING, STRING>";
    };
  }

  /** Several of our columns are reserved words. */
  private String name(String word) {
    return this == TRINO ? '"' + word + '"' : '`' + word + '`';
  }

  private String text(String value) {
    return "'"
        + (this == TRINO
            ? value.replace("'", "''")
            : value.replace("\\", "\\\\").replace("'", "\\'"))
        + "'";
  }
}
