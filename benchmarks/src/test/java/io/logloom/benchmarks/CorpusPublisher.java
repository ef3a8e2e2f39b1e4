package io.logloom.benchmarks;

import io.logloom.it.harness.Kafka;
import io.logloom.record.Attributes;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** Publishes a corpus again and again, each time as new sources at later times. */
public final class CorpusPublisher {
  /** What a busy program's appender puts in one. */
  public static final int EVENTS_A_RECORD = 500;

  private static final AtomicLong SOURCES = new AtomicLong();

  private final Kafka kafka;
  private final Corpus corpus;
  private final int eventsARecord;
  private final List<Future<?>> sent = new ArrayList<>();
  private long published;
  private long shiftMillis;

  private final class Writer {
    final StreamId stream;
    final RecordEncoder encoder;
    long number;

    Writer(CorpusEvent line) {
      stream = new StreamId("benchmark", "corpus", line.program());
      encoder =
          new RecordEncoder(
              new Source(SOURCES.incrementAndGet(), stream).with(Attributes.HOST, line.host()));
    }

    void send() {
      if (encoder.events() > 0) {
        sent.add(kafka.send(stream, encoder.finish()));
      }
    }
  }

  public CorpusPublisher(Kafka kafka, Corpus corpus, int eventsARecord) {
    this.kafka = kafka;
    this.corpus = corpus;
    this.eventsARecord = eventsARecord;
  }

  public long published() {
    return published;
  }

  /** Returns once Kafka has them all. */
  public void publish(int times) throws ExecutionException, InterruptedException {
    List<CorpusEvent> lines = corpus.lines();
    for (int time = 0; time < times; time++) {
      Map<List<String>, Writer> writers = new HashMap<>();
      for (CorpusEvent line : lines) {
        Writer writer =
            writers.computeIfAbsent(List.of(line.program(), line.host()), key -> new Writer(line));
        line.writeTo(writer.encoder, writer.number++, line.millis() + shiftMillis);
        if (writer.encoder.events() == eventsARecord || writer.encoder.isFull()) {
          writer.send();
        }
      }
      writers.values().forEach(Writer::send);
      shiftMillis += lines.get(lines.size() - 1).millis() - lines.get(0).millis() + 1;
      for (Future<?> acknowledgement : sent) {
        acknowledgement.get();
      }
      sent.clear();
    }
    published += (long) times * lines.size();
  }
}
