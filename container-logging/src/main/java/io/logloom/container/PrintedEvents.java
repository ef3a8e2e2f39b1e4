package io.logloom.container;

import io.logloom.marker.LoggingCalls;
import io.logloom.publish.Event;
import io.logloom.publish.SharedPublisher;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.text.EventAssembler;
import io.logloom.text.Header;
import io.logloom.text.LineSplitter;
import io.logloom.text.TextEvent;
import java.util.concurrent.TimeUnit;

/** Makes events of what is printed to one of the standard streams. Thread-safe. */
final class PrintedEvents {
  private final String logger;
  private final SharedPublisher publisher;
  private final EventAssembler assembler = new EventAssembler(Header.Layout.PLAIN, this::publish);
  private final LineSplitter lines = new LineSplitter(this::line);

  private Stamp latestWrite = new Stamp();

  /** A stack trace is published only at the next line, which another thread may have printed. */
  private Stamp previousLine = latestWrite;

  private boolean written;

  /** How many bytes it has been given, and how many of them are in published events. */
  private long received;

  private volatile long published;

  PrintedEvents(String logger, SharedPublisher publisher) {
    this.logger = logger;
    this.publisher = publisher;
  }

  synchronized void write(byte[] bytes, int offset, int length) {
    written = true;
    received += length;
    latestWrite = new Stamp();
    lines.write(bytes, offset, offset + length);
  }

  /** Flushes if nothing was written since the last call. */
  synchronized void flushIfIdle() {
    if (!written) {
      flush();
    }
    written = false;
  }

  /** Ends any partial line or stack trace. */
  synchronized void flush() {
    lines.flush();
    assembler.flush();
    published = received;
  }

  synchronized long received() {
    return received;
  }

  long published() {
    return published;
  }

  private void line(byte[] bytes, int from, int to, long omitted) {
    assembler.position(lines.position());
    assembler.line(bytes, from, to, omitted);
    previousLine = latestWrite;
  }

  private void publish(TextEvent text) {
    Stamp stamp = text.hasTrace() ? previousLine : latestWrite;
    Event event =
        new Event() {
          @Override
          public Level level() {
            return text.level();
          }

          @Override
          public void encode(RecordEncoder encoder, long number) {
            encoder.begin(number, stamp.epochNanos, text.level(), logger);
            text.writeText(encoder).thread(stamp.thread).end();
          }
        };
    boolean isOwnCall = LoggingCalls.begin();
    publisher.add(event);
    published = text.position();
    if (isOwnCall) {
      LoggingCalls.end();
      publisher.flushIfExiting();
    }
  }

  private static final class Stamp {
    final long epochNanos = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    final String thread = Thread.currentThread().getName();
  }
}
