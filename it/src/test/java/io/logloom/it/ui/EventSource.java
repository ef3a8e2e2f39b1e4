package io.logloom.it.ui;

import com.google.common.util.concurrent.Futures;
import io.logloom.it.harness.Kafka;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.concurrent.atomic.AtomicLong;

/** One source of made-up events. Closing it waits until Kafka has them. */
final class EventSource implements AutoCloseable {
  private static final AtomicLong SOURCES = new AtomicLong();

  private final Kafka kafka;
  private final StreamId stream;
  private final RecordEncoder encoder;
  private long number;

  EventSource(Kafka kafka, Source source) {
    this.kafka = kafka;
    this.stream = source.stream();
    this.encoder = new RecordEncoder(source);
  }

  static Source source(String namespace, String application, String program, String host) {
    return new Source(SOURCES.incrementAndGet(), new StreamId(namespace, application, program))
        .with(Attributes.HOST, host);
  }

  /** Begins an event, for the caller to end. */
  RecordEncoder event(long millis, Level level, String logger, String message) {
    if (encoder.isFull()) {
      send();
    }
    return encoder.begin(number++, millis * 1_000_000, level, logger).message(message);
  }

  private void send() {
    Futures.getUnchecked(kafka.send(stream, encoder.finish()));
  }

  @Override
  public void close() {
    if (encoder.events() > 0) {
      send();
    }
  }
}
