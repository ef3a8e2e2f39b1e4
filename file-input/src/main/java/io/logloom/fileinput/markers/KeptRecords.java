package io.logloom.fileinput.markers;

import static io.logloom.parsers.ProtoInput.DELIMITED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.send.RecordSender;
import io.logloom.marker.Marker;
import io.logloom.parsers.EventNumbers;
import io.logloom.parsers.ProtoInput;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/**
 * Sends the records that a JVM has kept, under its own source, numbers and partition. So savers
 * drop them if the JVM's own copies have arrived, and drop those if they arrive later.
 *
 * <p>The records are decoded and encoded again. Otherwise a user's file could name any stream, or
 * be refused together with the other logs that share its request.
 *
 * @param context the attributes that the route knows better than the records, such as the container
 * @param partitions the topic's partition count when the job began
 * @param cutoff the epoch millisecond before which a stream's events are not sent, or 0
 */
public record KeptRecords(
    RecordSender sender,
    Map<String, String> context,
    int partitions,
    ToLongFunction<StreamId> cutoff) {
  private static final int MAX_LINE = 2 << 20;

  /** A full record has at most 20,000 events. */
  private static final int MAX_PARTS = 50_000;

  private static final int MAX_PARTITION = 999_999;
  private static final Set<String> OWN_CONTEXT =
      Set.of(Attributes.HOST, Attributes.RUN, Attributes.INSTANCE);
  private static final Set<String> OWN_INTEGERS =
      Set.of(Attributes.DROPPED, Attributes.QUOTA_DROPPED, Attributes.ORIGINAL_BYTES);

  // Tags from OTLP's logs.proto and common.proto.
  private static final int RESOURCE_LOGS = 1 << 3 | DELIMITED;
  private static final int RESOURCE = 1 << 3 | DELIMITED;
  private static final int RESOURCE_ATTRIBUTES = 1 << 3 | DELIMITED;
  private static final int SCOPE_LOGS = 2 << 3 | DELIMITED;
  private static final int SCOPE = 1 << 3 | DELIMITED;
  private static final int SCOPE_NAME = 1 << 3 | DELIMITED;
  private static final int LOG_RECORDS = 2 << 3 | DELIMITED;
  private static final int TIME = 1 << 3 | ProtoInput.FIXED64;
  private static final int SEVERITY = 2 << 3 | ProtoInput.VARINT;
  private static final int BODY = 5 << 3 | DELIMITED;
  private static final int ATTRIBUTES = 6 << 3 | DELIMITED;
  private static final int KEY = 1 << 3 | DELIMITED;
  private static final int VALUE = 2 << 3 | DELIMITED;
  private static final int STRING_VALUE = 1 << 3 | DELIMITED;
  private static final int INT_VALUE = 3 << 3 | ProtoInput.VARINT;

  private record Encoded(Source source, byte[] record) {}

  /**
   * Returns false, and sends nothing, if the records are not those that the marker describes. The
   * caller must have checked the marker's streams.
   *
   * @param from how many bytes of the content have been sent before
   */
  public boolean send(Marker marker, byte[] content, int from) {
    if (!marker.hasKept(content)) {
      return false;
    }
    List<Encoded> records = new ArrayList<>();
    try {
      String text = new String(content, from, marker.keptBytes() - from, ISO_8859_1);
      for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
        encodeAgain(lines.next(), marker, records);
      }
    } catch (IllegalArgumentException | IOException damaged) {
      return false;
    }
    for (Encoded next : records) {
      StreamId stream = next.source.stream();
      int first = marker.partitions().getOrDefault(next.source.id(), -1);
      int partition =
          first >= 0 && first <= MAX_PARTITION
              ? sender.route(stream, first)
              : sender.route(stream, context.getOrDefault(Attributes.CONTAINER, ""), partitions);
      sender.send(stream, partition, next.record);
    }
    return true;
  }

  private void encodeAgain(String line, Marker marker, List<Encoded> records) throws IOException {
    if (line.length() > MAX_LINE) {
      throw new IllegalArgumentException("It is larger than any record");
    }
    ByteBuffer logs = first(ByteBuffer.wrap(Base64.getDecoder().decode(line)), RESOURCE_LOGS);
    Source source = sourceOf(attributesOf(first(logs, RESOURCE), RESOURCE_ATTRIBUTES), marker);
    long notBefore = TimeUnit.MILLISECONDS.toNanos(cutoff.applyAsLong(source.stream()));
    RecordEncoder encoder = new RecordEncoder(source);
    long number = -1;
    for (ByteBuffer scope : all(logs, SCOPE_LOGS)) {
      String logger = text(first(scope, SCOPE), SCOPE_NAME);
      for (ByteBuffer event : all(scope, LOG_RECORDS)) {
        ProtoInput times = new ProtoInput(event);
        Map<String, Object> attributes = attributesOf(event, ATTRIBUTES);
        number = attributes.remove(Attributes.NUMBER) instanceof Long own ? own : number;
        if (number < 0 || EventNumbers.isApart(number) || !times.skipTo(TIME)) {
          throw new IllegalArgumentException("An event has no time, or no valid number");
        }
        long time = times.readFixed64();
        if (notBefore == 0 || time >= notBefore) {
          ProtoInput severities = new ProtoInput(event);
          Level level = Level.ofSeverity(severities.skipTo(SEVERITY) ? severities.readInt() : 0);
          encoder.begin(number, time, level, logger);
          encoder.message(text(first(event, BODY), STRING_VALUE));
          attributes.forEach((key, value) -> add(key, value, encoder));
          encoder.end();
        }
        number++;
        if (encoder.isFull()) {
          records.add(new Encoded(source, encoder.finish()));
        }
      }
    }
    if (encoder.events() > 0) {
      records.add(new Encoded(source, encoder.finish()));
    }
  }

  private Source sourceOf(Map<String, Object> resource, Marker marker) {
    StreamId stream =
        new StreamId(
            String.valueOf(resource.get(Attributes.NAMESPACE)),
            String.valueOf(resource.get(Attributes.APPLICATION)),
            String.valueOf(resource.get(Attributes.PROGRAM)));
    if (!marker.streams().contains(stream)
        || !(resource.get(Attributes.SOURCE) instanceof Long id)) {
      throw new IllegalArgumentException("It is not of the marker's JVM");
    }
    Source source = new Source(id, stream);
    for (String key : OWN_CONTEXT) {
      source = source.with(key, String.valueOf(resource.getOrDefault(key, "")));
    }
    for (Map.Entry<String, String> known : context.entrySet()) {
      source = source.with(known.getKey(), known.getValue());
    }
    return source;
  }

  private static void add(String key, Object value, RecordEncoder encoder) {
    if (value instanceof Long integer && OWN_INTEGERS.contains(key)) {
      encoder.field(key, integer);
    } else if (key.equals(Attributes.THREAD)) {
      encoder.thread(value.toString());
    } else if (key.equals(Attributes.THROWABLE)) {
      encoder.throwable(value.toString());
    } else {
      encoder.field(key, value.toString());
    }
  }

  private static List<ByteBuffer> all(ByteBuffer message, int tag) throws IOException {
    List<ByteBuffer> parts = new ArrayList<>();
    for (ProtoInput in = new ProtoInput(message); in.skipTo(tag); parts.add(in.readDelimited())) {
      if (parts.size() == MAX_PARTS) {
        throw new IllegalArgumentException("It has more fields than any record");
      }
    }
    return parts;
  }

  private static ByteBuffer first(ByteBuffer message, int tag) throws IOException {
    ProtoInput in = new ProtoInput(message);
    return in.skipTo(tag) ? in.readDelimited() : ByteBuffer.allocate(0);
  }

  private static String text(ByteBuffer message, int tag) throws IOException {
    return UTF_8.decode(first(message, tag)).toString();
  }

  private static Map<String, Object> attributesOf(ByteBuffer owner, int tag) throws IOException {
    Map<String, Object> attributes = new LinkedHashMap<>();
    for (ByteBuffer attribute : all(owner, tag)) {
      ByteBuffer value = first(attribute, VALUE);
      ProtoInput integers = new ProtoInput(value);
      attributes.put(
          text(attribute, KEY),
          integers.skipTo(INT_VALUE) ? (Object) integers.readLong() : text(value, STRING_VALUE));
    }
    return attributes;
  }
}
