package io.logloom.store.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** The schema of an event file, in the order of its column chunks. */
enum Column {
  TIMESTAMP(Kind.TIME),
  LEVEL(Kind.TEXT),
  LOGGER(Kind.OPTIONAL_TEXT),
  THREAD(Kind.OPTIONAL_TEXT),
  MESSAGE(Kind.TEXT),
  THROWABLE(Kind.OPTIONAL_TEXT),
  NAMESPACE(Kind.TEXT),
  APPLICATION(Kind.TEXT),
  PROGRAM(Kind.TEXT),
  RUN(Kind.OPTIONAL_TEXT),
  INSTANCE(Kind.OPTIONAL_TEXT),
  HOST(Kind.OPTIONAL_TEXT),
  CONTAINER(Kind.OPTIONAL_TEXT),
  YARN_APPLICATION(Kind.OPTIONAL_TEXT),
  FILE(Kind.OPTIONAL_TEXT),
  RECEIVED(Kind.TIME),
  SOURCE(Kind.INTEGER),
  NUMBER(Kind.INTEGER),
  KEY(Kind.FIELD),
  VALUE(Kind.FIELD);

  private enum Kind {
    TIME,
    INTEGER,
    TEXT,
    OPTIONAL_TEXT,
    /** Half of an entry in the map {@code fields}. */
    FIELD
  }

  private static final String MAP = "fields";
  private static final String MAP_ENTRY = "key_value";

  private final Kind kind;

  Column(Kind kind) {
    this.kind = kind;
  }

  boolean isOptional() {
    return kind == Kind.OPTIONAL_TEXT;
  }

  /** Whether it has a data page for each word filter. The others are small, and have one in all. */
  boolean isPaged() {
    return this == MESSAGE || this == THROWABLE || kind == Kind.FIELD;
  }

  boolean isText() {
    return kind != Kind.TIME && kind != Kind.INTEGER;
  }

  Type type() {
    return isText() ? Type.BYTE_ARRAY : Type.INT64;
  }

  List<String> path() {
    return kind == Kind.FIELD ? List.of(MAP, MAP_ENTRY, label()) : List.of(label());
  }

  TableColumn inTable() {
    return new TableColumn(
        path().get(0),
        switch (kind) {
          case TIME -> TableColumn.Type.TIME;
          case INTEGER -> TableColumn.Type.INTEGER;
          case TEXT, OPTIONAL_TEXT -> TableColumn.Type.TEXT;
          case FIELD -> TableColumn.Type.MAP;
        });
  }

  /** The schema tree, flattened depth first as Parquet stores it. */
  static List<SchemaElement> schema() {
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("event").setNum_children(values().length - 1));
    for (Column column : values()) {
      if (column == KEY) {
        schema.add(
            new SchemaElement(MAP)
                .setRepetition_type(FieldRepetitionType.REQUIRED)
                .setConverted_type(ConvertedType.MAP)
                .setLogicalType(LogicalType.MAP(new MapType()))
                .setNum_children(1));
        schema.add(
            new SchemaElement(MAP_ENTRY)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(2));
      }
      schema.add(column.element());
    }
    return schema;
  }

  private SchemaElement element() {
    SchemaElement element =
        new SchemaElement(label())
            .setType(type())
            .setRepetition_type(
                isOptional() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
    if (kind == Kind.TIME) {
      TimestampType utcMillis = new TimestampType(true, TimeUnit.MILLIS(new MilliSeconds()));
      element
          .setConverted_type(ConvertedType.TIMESTAMP_MILLIS)
          .setLogicalType(LogicalType.TIMESTAMP(utcMillis));
    } else if (isText()) {
      element
          .setConverted_type(ConvertedType.UTF8)
          .setLogicalType(LogicalType.STRING(new StringType()));
    }
    return element;
  }

  private String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
