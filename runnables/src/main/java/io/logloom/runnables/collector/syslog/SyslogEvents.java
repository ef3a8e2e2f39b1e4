package io.logloom.runnables.collector.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.logloom.core.column.Bytes;
import io.logloom.parsers.RecordBatcher;
import io.logloom.parsers.SyslogParser;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Turns messages into records of the streams {@code NAMESPACE/syslog/PROGRAM}. For one thread. */
final class SyslogEvents {
  /** Some senders put an id where the tag belongs, and would make a stream of every message. */
  static final int MAX_PROGRAMS = 1000;

  private static final String APPLICATION = "syslog";
  private static final String UNTAGGED = SyslogParser.programOf("");
  private static final int MAX_UNFLUSHED_BYTES = 4 << 20;

  private record Sender(String host, String program) {}

  private final SyslogParser parser;
  private final RecordBatcher<Sender> records;
  private final Map<String, String> programsByTag = new HashMap<>();
  private final Set<String> programs = new HashSet<>();
  private int unflushedBytes;

  SyslogEvents(String namespace, ZoneId zone, Consumer<RecordBatcher.Finished> out) {
    parser = SyslogParser.forNetwork(zone);
    records =
        new RecordBatcher<>(
            sender ->
                Source.anonymous(new StreamId(namespace, APPLICATION, sender.program()))
                    .with(Attributes.HOST, sender.host()),
            out);
  }

  /**
   * Adds a message, of any bytes. A blank one is left out.
   *
   * @param peer the host, unless the message names one
   * @param trace its stack trace, or nothing
   */
  void add(
      byte[] bytes, int from, int to, long omitted, String peer, String trace, long nowMillis) {
    int end = withoutTrailingBlanks(bytes, from, to);
    int length = end - from;
    if (length == 0) {
      return;
    }
    if (Bytes.isAscii(bytes, from, length)
        || (bytes[from] == '<' && Utf8.isWellFormed(bytes, from, length))) {
      parser.parse(bytes, from, end, nowMillis);
    } else {
      String text = new String(bytes, from, length, UTF_8);
      byte[] valid = (text.startsWith("\uFEFF") ? text.substring(1) : text).getBytes(UTF_8);
      parser.parse(valid, 0, valid.length, nowMillis);
    }
    RecordEncoder encoder =
        encoderOf(parser.host().isEmpty() ? peer : parser.host(), programOf(parser.tag()));
    long stated = parser.epochNanos();
    parser.begin(
        encoder, encoder.events(), stated != 0 ? stated : TimeUnit.MILLISECONDS.toNanos(nowMillis));
    if (!trace.isEmpty()) {
      encoder.throwable(trace);
    }
    encoder.omitted(omitted).end();
    unflushedBytes += length + trace.length();
    if (unflushedBytes > MAX_UNFLUSHED_BYTES) {
      flush();
    }
  }

  /** Adds the event by which savers count a loss, and readers see it. */
  void addLoss(long messages, String host, long nowMillis) {
    RecordEncoder encoder = encoderOf(host, UNTAGGED);
    encoder
        .begin(encoder.events(), TimeUnit.MILLISECONDS.toNanos(nowMillis), Level.WARN, "logloom")
        .message(
            "The collector dropped %d syslog messages that came faster than it could pass them to Kafka"
                .formatted(messages))
        .field(Attributes.DROPPED, messages)
        .end();
  }

  void flush() {
    records.flush();
    unflushedBytes = 0;
  }

  static int withoutTrailingBlanks(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && bytes[end - 1] >= 0 && bytes[end - 1] <= ' ') {
      end--;
    }
    return end;
  }

  private RecordEncoder encoderOf(String host, String program) {
    if (records.isCrowded()) {
      flush();
    }
    return records.of(new Sender(host, program));
  }

  private String programOf(String tag) {
    String program = programsByTag.get(tag);
    if (program == null) {
      program = SyslogParser.programOf(tag);
      if (programs.size() < MAX_PROGRAMS) {
        programs.add(program);
      } else if (!programs.contains(program)) {
        program = UNTAGGED;
      }
      if (programsByTag.size() > 10 * MAX_PROGRAMS) {
        programsByTag.clear();
      }
      programsByTag.put(tag, program);
    }
    return program;
  }
}
