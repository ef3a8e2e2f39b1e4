package io.logloom.publish;

import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;

/** Counts dropped events. It is itself the event that reports them, and encoding resets it. */
final class DropCounter implements Event {
  private final Map<Level, Long> bufferFull = new EnumMap<>(Level.class);
  private final Map<Level, Long> overQuota = new EnumMap<>(Level.class);
  private long undeliverable;
  private long unreadable;
  private long bySender;
  private long bySendersQuota;
  private long total;

  void bufferFull(Level level) {
    bufferFull.merge(level, 1L, Long::sum);
    total++;
  }

  void overQuota(Level level) {
    overQuota.merge(level, 1L, Long::sum);
    total++;
  }

  void undeliverable(int events) {
    undeliverable += events;
    total += events;
  }

  void unreadable() {
    unreadable++;
    total++;
  }

  /** Takes over the count of another sender's report. */
  void reported(long events, boolean wereOverQuota) {
    bySender += wereOverQuota ? 0 : events;
    bySendersQuota += wereOverQuota ? events : 0;
    total += events;
  }

  long total() {
    return total;
  }

  @Override
  public Level level() {
    return Level.WARN;
  }

  @Override
  public void encode(RecordEncoder encoder, long number) {
    StringJoiner message = new StringJoiner(", ", "Logloom dropped " + total + " events: ", "");
    bufferFull.forEach((level, count) -> message.add(count + " " + level + " for lack of room"));
    overQuota.forEach((level, count) -> message.add(count + " " + level + " over the daily quota"));
    if (bySendersQuota > 0) {
      message.add(bySendersQuota + " that the sender had dropped over the daily quota");
    }
    if (bySender > 0) {
      message.add(bySender + " that the sender had dropped");
    }
    if (undeliverable > 0) {
      message.add(undeliverable + " refused by Kafka, or expired or damaged in this host's spool");
    }
    if (unreadable > 0) {
      message.add(unreadable + " that could not be read from the logging framework");
    }
    long now = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    encoder
        .begin(number, now, level(), Publisher.class.getName())
        .message(message.toString())
        .field(Attributes.DROPPED, total);
    long byQuota = bySendersQuota + overQuota.values().stream().mapToLong(n -> n).sum();
    if (byQuota > 0) {
      encoder.field(Attributes.QUOTA_DROPPED, byQuota);
    }
    encoder.end();
    overQuota.clear();
    bufferFull.clear();
    undeliverable = 0;
    unreadable = 0;
    bySender = 0;
    bySendersQuota = 0;
    total = 0;
  }
}
