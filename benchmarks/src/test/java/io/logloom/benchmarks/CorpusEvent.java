package io.logloom.benchmarks;

import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;

/** An event of a corpus. Its throwable is empty where it has none. */
public record CorpusEvent(
    long millis,
    String program,
    String host,
    Level level,
    String thread,
    String logger,
    String message,
    String throwable,
    Map<String, String> fields) {
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS").withZone(ZoneOffset.UTC);

  /** In the layout of Hadoop's container logs, with the time in UTC and no line break after it. */
  public String text() {
    String time = LOG_TIME.format(Instant.ofEpochMilli(millis));
    String first = time + " " + level + " [" + thread + "] " + logger + ": " + message;
    return throwable.isEmpty() ? first : first + "\n" + throwable;
  }

  /** Adds this event to a record, at another time. */
  public void writeTo(RecordEncoder encoder, long number, long atMillis) {
    encoder.begin(number, atMillis * 1_000_000, level, logger).message(message).thread(thread);
    if (!throwable.isEmpty()) {
      encoder.throwable(throwable);
    }
    fields.forEach(encoder::field);
    encoder.end();
  }

  public CorpusEvent withSource(String otherProgram, String otherHost) {
    return new CorpusEvent(
        millis, otherProgram, otherHost, level, thread, logger, message, throwable, fields);
  }

  CorpusEvent withMessage(String other) {
    return new CorpusEvent(millis, program, host, level, thread, logger, other, throwable, fields);
  }

  CorpusEvent withThrowable(String other) {
    return new CorpusEvent(millis, program, host, level, thread, logger, message, other, fields);
  }

  CorpusEvent withFields(Map<String, String> others) {
    return new CorpusEvent(
        millis, program, host, level, thread, logger, message, throwable, others);
  }
}
