package io.logloom.benchmarks.collector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.logloom.benchmarks.CorpusEvent;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A corpus as syslog's senders would write it. */
final class SyslogMessages {
  private static final int USER_FACILITY = 8;
  private static final int[] SEVERITIES = {7, 7, 6, 4, 3, 2};
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  private SyslogMessages() {}

  static String rfc3164(CorpusEvent line) {
    return priority(line)
        + TIME.format(Instant.ofEpochMilli(line.millis()))
        + " "
        + line.host()
        + " "
        + line.program()
        + "[4711]: "
        + line.logger()
        + ": "
        + line.message()
        + "\n";
  }

  /** With its length in front, so that it can hold a stack trace. */
  static String rfc5424(CorpusEvent line) {
    StringBuilder text =
        new StringBuilder(
            priority(line)
                + "1 "
                + Instant.ofEpochMilli(line.millis())
                + " "
                + line.host()
                + " "
                + line.program()
                + " 4711 - ");
    text.append("[log@32473 thread=\"")
        .append(line.thread().replaceAll("[]\"\\\\]", "\\\\$0"))
        .append('"');
    line.fields()
        .forEach(
            (key, value) -> text.append(' ').append(key).append("=\"").append(value).append('"'));
    text.append("] ").append(line.logger()).append(": ").append(line.message());
    if (!line.throwable().isEmpty()) {
      text.append('\n').append(line.throwable());
    }
    return Utf8.encodedLength(text) + " " + text;
  }

  static byte[] joined(List<CorpusEvent> lines, Function<CorpusEvent, String> format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    lines.forEach(line -> out.writeBytes(format.apply(line).getBytes(UTF_8)));
    return out.toByteArray();
  }

  private static String priority(CorpusEvent line) {
    return "<" + (USER_FACILITY + SEVERITIES[line.level().ordinal()]) + ">";
  }
}
