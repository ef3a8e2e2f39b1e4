package io.logloom.cli.importing;

import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.text.EventAssembler;
import io.logloom.text.Header;
import io.logloom.text.LineSplitter;
import io.logloom.text.TextEvent;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * Turns one file into records, numbering its events from 0.
 *
 * <p>An event ends wherever an earlier import of the file ended, even in the middle of a line. So
 * the events sent then keep their numbers and their text, and all that was added gets new numbers.
 */
final class FileEncoder extends MarkedStream {
  private final LogFile file;
  private final long end;
  private final RecordEncoder encoder;
  private final Header.Layout layout;
  private final EventAssembler assembler;
  private final LineSplitter lines;

  /** The latest time in the text, which a line without one takes too. */
  private long epochNanos;

  private Consumer<byte[]> records = record -> {};
  private long events;
  private long untimedEvents;

  /** The greatest of {@code lengths} is where to stop, should the file have grown meanwhile. */
  FileEncoder(LogFile file, Source source, List<Long> lengths, ZoneId zone) {
    super(lengths);
    this.file = file;
    this.end = Collections.max(lengths);
    this.encoder = new RecordEncoder(source);
    this.layout = new UsualLayouts(zone, file.modified());
    this.assembler = new EventAssembler(layout, this::encode);
    this.lines = new LineSplitter(assembler);
  }

  void run(Consumer<byte[]> destination) throws IOException {
    records = destination;
    epochNanos = firstTime();
    file.copyTo(this);
    if (length() < end) {
      throw new IOException("it was truncated while it was being read");
    }
    if (encoder.events() > 0) {
      records.accept(encoder.finish());
    }
  }

  long percentDone() {
    return Math.min(100, 100 * length() / end);
  }

  long events() {
    return events;
  }

  /** How many events were lines of an unknown layout, or bare stack traces. */
  long untimedEvents() {
    return untimedEvents;
  }

  @Override
  void take(byte[] bytes, int from, int to) {
    if (length() < end) {
      lines.write(bytes, from, to);
    }
  }

  @Override
  void reach(long mark) {
    lines.flush();
    assembler.flush();
  }

  /** The time for a banner above the first event, or for a file without any times. */
  private long firstTime() throws IOException {
    byte[] head = file.head();
    Header header = new Header();
    LongStream.Builder times = LongStream.builder();
    LineSplitter.Listener collect =
        (line, from, to, omitted) -> {
          if (layout.parse(line, from, to, header)) {
            times.add(header.epochNanos);
          }
        };
    new LineSplitter(collect).write(head, 0, head.length);
    return times
        .build()
        .findFirst()
        .orElse(TimeUnit.MILLISECONDS.toNanos(file.modified().toEpochMilli()));
  }

  private void encode(TextEvent event) {
    if (event.hasHeader()) {
      epochNanos = event.epochNanos();
    } else {
      untimedEvents++;
    }
    event.begin(encoder, events++, epochNanos).end();
    if (encoder.isFull()) {
      records.accept(encoder.finish());
    }
  }
}
