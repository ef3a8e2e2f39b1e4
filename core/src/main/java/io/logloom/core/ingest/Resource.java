package io.logloom.core.ingest;

import com.google.common.collect.Range;
import io.logloom.core.event.Origin;
import io.logloom.record.Attributes;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an OTLP resource says about its events.
 *
 * @param numbered whether the sender named its source, and so numbers its events itself
 * @param key what its numbers are remembered by: see {@link SeenSource#keyOf}
 * @param fields the attributes that {@code origin} has no place for; every event gets them
 * @param droppedNumbers those of the source's events that a quota dropped, if its event reports
 *     that
 */
record Resource(
    Origin origin,
    boolean numbered,
    long key,
    Map<String, String> fields,
    List<Range<Long>> droppedNumbers) {
  private static final int MAX_DROPPED_RANGES = 1_000;
  private static final int ATTRIBUTE = 1 << 3 | OtlpInput.DELIMITED;
  private static final int DROPPED_ATTRIBUTES = 2 << 3 | OtlpInput.VARINT;

  /** What OpenTelemetry's own libraries call a program without a name. */
  static final String UNNAMED = "unknown_service";

  /**
   * Throws {@link IllegalArgumentException} for a value that makes no sense. With {@code fitNames},
   * a name that no stream can have is changed, and stays among the fields as it was.
   */
  static Resource parse(OtlpInput input, long unnamedSource, boolean fitNames) throws IOException {
    Map<String, String> attributes = new LinkedHashMap<>();
    Text key = new Text();
    Text value = new Text();
    for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
      switch (tag) {
        case ATTRIBUTE -> {
          input.readAttribute(key, value);
          attributes.put(key.toString(), value.toString());
        }
        case DROPPED_ATTRIBUTES ->
            input.readCount("otel.resource.dropped_attributes_count", attributes::put);
        default -> input.skip(tag);
      }
    }

    String version = take(attributes, Attributes.VERSION, "1");
    if (integer(Attributes.VERSION, version) > Attributes.CURRENT_VERSION) {
      throw new IllegalArgumentException("It has format " + version + ", from a newer Logloom");
    }
    String source = take(attributes, Attributes.SOURCE, "");
    Names names = new Names(attributes, fitNames);
    String program = names.take(Attributes.PROGRAM, UNNAMED, StreamId.MAX_NAME_BYTES);
    StreamId stream =
        new StreamId(
            names.take(
                Attributes.NAMESPACE, StreamId.DEFAULT_NAMESPACE, StreamId.MAX_NAMESPACE_BYTES),
            names.take(Attributes.APPLICATION, program, StreamId.MAX_NAME_BYTES),
            program);
    Origin origin =
        new Origin(
            stream,
            source.isEmpty() ? unnamedSource : integer(Attributes.SOURCE, source),
            take(attributes, Attributes.RUN, ""),
            take(attributes, Attributes.INSTANCE, ""),
            take(attributes, Attributes.HOST, ""),
            take(attributes, Attributes.CONTAINER, ""),
            take(attributes, Attributes.YARN_APPLICATION, ""),
            take(attributes, Attributes.FILE, ""));
    List<Range<Long>> dropped = ranges(take(attributes, Attributes.DROPPED_NUMBERS, ""));
    return new Resource(
        origin, !source.isEmpty(), SeenSource.keyOf(stream, origin.source()), attributes, dropped);
  }

  /** Reads pairs of a range's distance from the one before, and its length. */
  private static List<Range<Long>> ranges(String text) {
    if (text.isEmpty()) {
      return List.of();
    }
    String[] numbers = text.split(" ", 2 * MAX_DROPPED_RANGES);
    List<Range<Long>> ranges = new ArrayList<>();
    long end = 0;
    for (int i = 0; i < numbers.length; i += 2) {
      long start = end + integer(Attributes.DROPPED_NUMBERS, numbers[i]);
      long length =
          i + 1 < numbers.length ? integer(Attributes.DROPPED_NUMBERS, numbers[i + 1]) : 0;
      if (start < end || start + length <= start) {
        throw new IllegalArgumentException(
            Attributes.DROPPED_NUMBERS + " must be ascending ranges");
      }
      end = start + length;
      ranges.add(Range.closedOpen(start, end));
    }
    return ranges;
  }

  private record Names(Map<String, String> attributes, boolean fit) {
    String take(String key, String fallback, int maxBytes) {
      String name = Resource.take(attributes, key, fallback);
      String fitted = fit ? StreamId.fitted(name, maxBytes) : name;
      if (!fitted.equals(name)) {
        attributes.put(key, name);
      }
      return fitted;
    }
  }

  /** The value of one of Logloom's own attributes. */
  static long integer(String attribute, String value) {
    try {
      return Long.parseLong(value);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(attribute + " must be a 64-bit integer", e);
    }
  }

  private static String take(Map<String, String> attributes, String key, String fallback) {
    String value = attributes.remove(key);
    return value == null || value.isEmpty() ? fallback : value;
  }
}
