package io.logloom.fileinput.text;

import io.logloom.fileinput.send.FileOutput;
import io.logloom.parsers.JsonEvent;
import io.logloom.parsers.JsonEventReader;
import io.logloom.parsers.LevelNames;
import io.logloom.parsers.SyslogParser;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses lines that are whole events and name their own host: syslog lines and JSON objects. */
final class StructuredLines {
  private static final int ISO_DATE_BYTES = "2027-01-31".length();

  private final Supplier<ZoneId> zone;
  private final Supplier<Instant> modified;
  private @Nullable SyslogParser syslog;
  private @Nullable JsonEventReader json;
  private @Nullable JsonEvent object;
  private String host = "";
  private @Nullable Source sourceAtHost;

  StructuredLines(Supplier<ZoneId> zone, Supplier<Instant> modified) {
    this.zone = zone;
    this.modified = modified;
  }

  /**
   * Returns whether the line is syslog or JSON. The bytes must not change until it is encoded.
   *
   * @param inEvent whether an event is in progress; JSON without a time then belongs to that event
   */
  boolean parse(byte[] line, int from, int to, boolean inEvent) {
    object = null;
    if (line[from] == '{') {
      json = json == null ? new JsonEventReader(zone) : json;
      object = json.line(line, from, to);
      return object != null && (!inEvent || object.epochNanos() != 0);
    }
    boolean iso = to - from > ISO_DATE_BYTES && line[from + ISO_DATE_BYTES] == 'T';
    boolean monthFirst = to - from > ISO_DATE_BYTES && line[from + 3] == ' ';
    if (line[from] != '<' && !iso && !monthFirst) {
      return false;
    }
    syslog = syslog == null ? SyslogParser.forFile(zone) : syslog;
    return syslog.parse(line, from, to, modified.get().toEpochMilli())
        && (line[from] == '<' || monthFirst || hasHostAndTag(syslog));
  }

  /** The line's own time, or 0. */
  long epochNanos() {
    return object != null ? object.epochNanos() : Objects.requireNonNull(syslog).epochNanos();
  }

  /** Where a syslog line's message begins; 0 for JSON, which has no header. */
  int messageFrom() {
    return object != null ? 0 : Objects.requireNonNull(syslog).messageFrom();
  }

  void encode(FileOutput output, long number, long time) {
    if (object != null) {
      object.begin(output.encoder(object.takeContext(output.source())), number, time).end();
      return;
    }
    SyslogParser line = Objects.requireNonNull(syslog);
    if (sourceAtHost == null || !host.equals(line.host())) {
      host = line.host();
      sourceAtHost = output.source().with(Attributes.HOST, host);
    }
    line.begin(output.encoder(sourceAtHost), number, time).end();
  }

  /** Many layouts begin with an ISO time, so what follows must not be a level or a sentence. */
  private static boolean hasHostAndTag(SyslogParser line) {
    return !line.tag().isEmpty()
        && !line.host().isEmpty()
        && !Character.isUpperCase(line.host().charAt(0))
        && LevelNames.named(line.host()) == null;
  }
}
