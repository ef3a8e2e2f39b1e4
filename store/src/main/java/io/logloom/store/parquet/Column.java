package io.logloom.store.parquet;

import java.util.ArrayList;
import java.util.Arrays;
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

/**
 * The schema of an event file, in the order of its column chunks. A column's field id is its place
 * in a file of version 1, counting from 1.
 */
enum Column {
  TIMESTAMP(1, Kind.TIME),
  LEVEL(2, Kind.TEXT),
  LOGGER(3, Kind.OPTIONAL_TEXT),
  THREAD(4, Kind.OPTIONAL_TEXT),
  MESSAGE(5, Kind.TEXT),
  THROWABLE(6, Kind.OPTIONAL_TEXT),
  APPLICATION(8, Kind.TEXT),
  PROGRAM(9, Kind.TEXT),
  RUN(10, Kind.OPTIONAL_TEXT),
  INSTANCE(11, Kind.OPTIONAL_TEXT),
  HOST(12, Kind.OPTIONAL_TEXT),
  CONTAINER(13, Kind.OPTIONAL_TEXT),
  YARN_APPLICATION(14, Kind.OPTIONAL_TEXT),
  FILE(15, Kind.OPTIONAL_TEXT),
  RECEIVED(16, Kind.TIME),
  SOURCE(17, Kind.INTEGER),
  NUMBER(18, Kind.INTEGER),
  KEY(19, Kind.FIELD),
  VALUE(20, Kind.FIELD),

  /** Last, because a table has it as a partition, and Impala takes the others by position. */
  NAMESPACE(7, Kind.TEXT);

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

  private static final int MAP_ID = 21;

  private final int fieldId;
  private final Kind kind;

  Column(int fieldId, Kind kind) {
    this.fieldId = fieldId;
    this.kind = kind;
  }

  boolean isOptional() {
    return kind == Kind.OPTIONAL_TEXT;
  }

  /** Where each column's chunk is in a file with this schema, by ordinal. */
  static int[] placesIn(List<SchemaElement> schema) {
    List<Integer> ids = new ArrayList<>();
    for (SchemaElement element : schema) {
      if (element.isSetType()) {
        ids.add(element.isSetField_id() ? element.getField_id() : ids.size() + 1);
      }
    }
    return Arrays.stream(values()).mapToInt(column -> ids.indexOf(column.fieldId)).toArray();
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
                .setField_id(MAP_ID)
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
            .setField_id(fieldId)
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
