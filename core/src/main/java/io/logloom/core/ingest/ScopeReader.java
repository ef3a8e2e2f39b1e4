package io.logloom.core.ingest;

import static io.logloom.core.ingest.OtlpInput.DELIMITED;
import static io.logloom.core.ingest.OtlpInput.VARINT;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What an OTLP instrumentation scope says about its events. One instance reads many in turn. */
final class ScopeReader {
  private static final int SCOPE = 1 << 3 | DELIMITED;
  private static final int NAME = 1 << 3 | DELIMITED;
  private static final int VERSION = 2 << 3 | DELIMITED;
  private static final int ATTRIBUTE = 3 << 3 | DELIMITED;
  private static final int DROPPED_ATTRIBUTES = 4 << 3 | VARINT;

  final Text name = new Text();

  /** Every event of the scope gets them. */
  Map<String, String> fields = new LinkedHashMap<>();

  /** Finds the scope of the current {@code ScopeLogs}, where it may follow the events. */
  void read(OtlpInput input) throws IOException {
    clear();
    int start = input.position();
    if (input.skipTo(SCOPE)) {
      int outer = input.enter();
      for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
        if (tag == NAME) {
          input.readString(name);
        } else {
          readField(tag, input);
        }
      }
      input.leave(outer);
    }
    input.moveTo(start);
  }

  void clear() {
    name.clear();
    if (!fields.isEmpty()) {
      // Emptying a map takes as long as it once was large.
      fields = new LinkedHashMap<>();
    }
  }

  private void readField(int tag, OtlpInput input) throws IOException {
    Text key = new Text();
    Text value = new Text();
    switch (tag) {
      case ATTRIBUTE -> {
        input.readAttribute(key, value);
        fields.putIfAbsent(key.toString(), value.toString());
      }
      case VERSION -> {
        input.readString(value);
        if (!value.isEmpty()) {
          fields.put("otel.scope.version", value.toString());
        }
      }
      case DROPPED_ATTRIBUTES ->
          input.readCount("otel.scope.dropped_attributes_count", fields::put);
      default -> input.skip(tag);
    }
  }
}
