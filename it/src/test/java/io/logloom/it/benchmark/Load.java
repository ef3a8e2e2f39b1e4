package io.logloom.it.benchmark;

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

/** Publishes a corpus again and again, each time as new sources at later times. */
final class Load {
  private final Kafka kafka;
  private final Corpus corpus;
  private final int eventsARecord;
  private final List<Future<?>> sent = new ArrayList<>();
  private long sources;
  private long shiftMillis;

  private final class Writer {
    final StreamId stream;
    final RecordEncoder encoder;
    long number;

    Writer(Corpus.Line line) {
      stream = new StreamId("benchmark", "corpus", line.program());
      encoder = new RecordEncoder(new Source(++sources, stream).with(Attributes.HOST, line.host()));
    }

    void send() {
      if (encoder.events() > 0) {
        sent.add(kafka.send(stream, encoder.finish()));
      }
    }
  }

  Load(Kafka kafka, Corpus corpus, int eventsARecord) {
    this.kafka = kafka;
    this.corpus = corpus;
    this.eventsARecord = eventsARecord;
  }

  /** Returns how many events, once Kafka has them all. */
  long publish(int times) throws ExecutionException, InterruptedException {
    List<Corpus.Line> lines = corpus.lines();
    for (int time = 0; time < times; time++) {
      Map<List<String>, Writer> writers = new HashMap<>();
      for (Corpus.Line line : lines) {
        Writer writer =
            writers.computeIfAbsent(List.of(line.program(), line.host()), key -> new Writer(line));
        writer
            .encoder
            .begin(
                writer.number++,
                (line.millis() + shiftMillis) * 1_000_000,
                line.level(),
                line.logger())
            .message(line.message())
            .thread(line.thread())
            .end();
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
    return (long) times * lines.size();
  }
}
