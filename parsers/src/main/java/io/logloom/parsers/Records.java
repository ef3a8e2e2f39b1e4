package io.logloom.parsers;

import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Sorts events of mixed origins into records, each of one source and small enough for Kafka.
 *
 * @param <K> what tells the sources apart
 */
public final class Records<K> {
  /** Between two flushes. Each takes an encoder's memory. */
  public static final int MAX_SOURCES = 1000;

  /** A record that is ready to be sent. */
  public record Finished(Source source, int events, byte[] bytes) {}

  private record Open(Source source, RecordEncoder encoder) {}

  private final Function<K, Source> sourceOf;
  private final Consumer<Finished> out;
  private final Map<K, Open> open = new LinkedHashMap<>();

  public Records(Function<K, Source> sourceOf, Consumer<Finished> out) {
    this.sourceOf = sourceOf;
    this.out = out;
  }

  /**
   * The encoder for one more event.
   *
   * @throws IllegalArgumentException for one source too many
   */
  public RecordEncoder of(K key) {
    Open record = open.get(key);
    if (record == null) {
      if (isCrowded()) {
        throw new IllegalArgumentException(
            "One batch may mix at most %d streams, hosts and runs".formatted(MAX_SOURCES));
      }
      Source source = sourceOf.apply(key);
      record = new Open(source, new RecordEncoder(source));
      open.put(key, record);
    } else if (record.encoder().isFull()) {
      finish(record);
    }
    return record.encoder();
  }

  /** Whether another source would be one too many. */
  public boolean isCrowded() {
    return open.size() >= MAX_SOURCES;
  }

  /** Finishes every record. */
  public void flush() {
    open.values().forEach(this::finish);
    open.clear();
  }

  private void finish(Open record) {
    int events = record.encoder().events();
    if (events > 0) {
      out.accept(new Finished(record.source(), events, record.encoder().finish()));
    }
  }
}
