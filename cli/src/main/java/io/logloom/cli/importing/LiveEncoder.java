package io.logloom.cli.importing;

import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.text.EventAssembler;
import io.logloom.text.Header;
import io.logloom.text.LineSplitter;
import io.logloom.text.TextEvent;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Turns text into records as it arrives. A line without a time takes that of its arrival. */
final class LiveEncoder extends OutputStream {
  /** How long an event may wait for more of its lines, and a record for more events. */
  private static final Duration PAUSE = Duration.ofMillis(300);

  private final ZoneId zone;
  private final RecordEncoder encoder;
  private final Consumer<byte[]> records;
  private final EventAssembler assembler = new EventAssembler(this::parse, this::encode);
  private final LineSplitter lines = new LineSplitter(assembler);
  private Header.Layout layout;
  private long events;

  LiveEncoder(Source source, ZoneId zone, Consumer<byte[]> records) {
    this.zone = zone;
    this.encoder = new RecordEncoder(source);
    this.records = records;
    this.layout = new UsualLayouts(zone, Instant.now());
  }

  /** Encodes what has come already and then the rest, and returns how many events that were. */
  long run(LogFile beginning, Pipe rest) throws IOException {
    beginning.copyTo(this);
    while (!rest.hasEnded()) {
      // A time without a date is read as today's, and the text may go on for days.
      layout = new UsualLayouts(zone, Instant.now());
      if (rest.copyFor(PAUSE, this) == 0) {
        assembler.flush();
      }
      finishRecord();
    }
    lines.flush();
    assembler.flush();
    finishRecord();
    return events;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) {
    lines.write(bytes, offset, offset + count);
  }

  private boolean parse(byte[] line, int from, int to, Header header) {
    return layout.parse(line, from, to, header);
  }

  private void encode(TextEvent event) {
    long now = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    event.begin(encoder, events++, event.hasHeader() ? event.epochNanos() : now).end();
    if (encoder.isFull()) {
      finishRecord();
    }
  }

  private void finishRecord() {
    if (encoder.events() > 0) {
      records.accept(encoder.finish());
    }
  }
}
