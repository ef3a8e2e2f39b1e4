package io.logloom.core.intake;

import io.logloom.core.event.Origin;
import io.logloom.record.Attributes;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What an OTLP resource says about its events.
 *
 * @param numbered whether the sender named its source, and so numbers its events itself
 * @param key what its numbers are remembered by: see {@link SeenSource#keyOf}
 * @param fields the attributes that {@code origin} has no place for; every event gets them
 */
record Resource(Origin origin, boolean numbered, long key, Map<String, String> fields) {
  private static final int ATTRIBUTE = 1 << 3 | OtlpInput.DELIMITED;

  /** What OpenTelemetry's own libraries call a program without a name. */
  static final String UNNAMED = "unknown_service";

  /** Throws {@link IllegalArgumentException} for a value that makes no sense. */
  static Resource parse(OtlpInput input, long unnamedSource) throws IOException {
    Map<String, String> attributes = new LinkedHashMap<>();
    Text key = new Text();
    Text value = new Text();
    while (input.skipTo(ATTRIBUTE)) {
      input.readAttribute(key, value);
      attributes.put(key.toString(), value.toString());
    }

    String version = take(attributes, Attributes.VERSION, "1");
    if (Integer.parseInt(version) > Attributes.CURRENT_VERSION) {
      throw new IllegalArgumentException("It has format " + version + ", from a newer Logloom");
    }
    String source = take(attributes, Attributes.SOURCE, "");
    String program = take(attributes, Attributes.PROGRAM, UNNAMED);
    StreamId stream =
        new StreamId(
            take(attributes, Attributes.NAMESPACE, StreamId.DEFAULT_NAMESPACE),
            take(attributes, Attributes.APPLICATION, program),
            program);
    Origin origin =
        new Origin(
            stream,
            source.isEmpty() ? unnamedSource : Long.parseLong(source),
            take(attributes, Attributes.RUN, ""),
            take(attributes, Attributes.INSTANCE, ""),
            take(attributes, Attributes.HOST, ""),
            take(attributes, Attributes.CONTAINER, ""),
            take(attributes, Attributes.YARN_APPLICATION, ""),
            take(attributes, Attributes.FILE, ""));
    return new Resource(
        origin, !source.isEmpty(), SeenSource.keyOf(stream, origin.source()), attributes);
  }

  private static String take(Map<String, String> attributes, String key, String fallback) {
    String value = attributes.remove(key);
    return value == null || value.isEmpty() ? fallback : value;
  }
}
