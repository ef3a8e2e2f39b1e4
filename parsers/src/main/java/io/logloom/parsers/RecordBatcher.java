package io.logloom.parsers;

import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Groups events from mixed sources into records, each of one stream and small enough for Kafka.
 *
 * @param <K> the key that identifies a source
 */
public final class RecordBatcher<K> {
  /** The limit between two flushes, since each source needs an encoder's memory. */
  public static final int MAX_SOURCES = 1000;

  /** Well under Kafka's limit of 1 MiB, and enough for most requests to be one record. */
  private static final int MAX_SHARED_BYTES = 512 * 1024;

  /** A record that is ready to be sent. */
  public record Finished(StreamId stream, int events, byte[] bytes) {}

  private record Open(StreamId stream, RecordEncoder encoder) {}

  private final Function<K, Source> sourceOf;
  private final Consumer<Finished> out;
  private final Map<K, Open> open = new LinkedHashMap<>();

  public RecordBatcher(Function<K, Source> sourceOf, Consumer<Finished> out) {
    this.sourceOf = sourceOf;
    this.out = out;
  }

  /**
   * The encoder for one more event.
   *
   * @throws IllegalArgumentException if there are too many sources
   */
  public RecordEncoder of(K key) {
    Open record = open.get(key);
    if (record == null) {
      if (isCrowded()) {
        throw new IllegalArgumentException(
            "One batch may mix at most %d streams, hosts and runs".formatted(MAX_SOURCES));
      }
      Source source = sourceOf.apply(key);
      record = new Open(source.stream(), new RecordEncoder(source));
      open.put(key, record);
    } else if (record.encoder().isFull()) {
      finish(List.of(record));
    }
    return record.encoder();
  }

  /** Whether the limit of sources has been reached. */
  public boolean isCrowded() {
    return open.size() >= MAX_SOURCES;
  }

  /**
   * Finishes every record. A stream's sources share a record where they fit, since a record costs
   * as much as several events, and each of a thousand hosts may have sent only one event.
   */
  public void flush() {
    Map<StreamId, List<Open>> streams = new LinkedHashMap<>();
    for (Open record : open.values()) {
      if (record.encoder().events() > 0) {
        streams.computeIfAbsent(record.stream(), stream -> new ArrayList<>()).add(record);
      }
    }
    open.clear();
    for (List<Open> sources : streams.values()) {
      int first = 0;
      int bytes = 0;
      for (int i = 0; i < sources.size(); i++) {
        int size = sources.get(i).encoder().size();
        if (i > first && bytes + size > MAX_SHARED_BYTES) {
          finish(sources.subList(first, i));
          first = i;
          bytes = 0;
        }
        bytes += size;
      }
      finish(sources.subList(first, sources.size()));
    }
  }

  private void finish(List<Open> sources) {
    int events = 0;
    List<RecordEncoder> encoders = new ArrayList<>();
    for (Open source : sources) {
      events += source.encoder().events();
      encoders.add(source.encoder());
    }
    out.accept(new Finished(sources.get(0).stream(), events, RecordEncoder.finish(encoders)));
  }
}
