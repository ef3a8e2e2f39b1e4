package io.logloom.master.cdap.logs;

import io.logloom.core.event.EventId;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a log, in CDAP's shape {@code <number>.<millis>}: the events from {@code first} to
 * {@code last}.
 *
 * <p>Logloom's number holds an event's source and its number there, so the offset names one event.
 * An offset that CDAP gave has a Kafka offset there, which is much smaller, and stands for its
 * whole millisecond.
 */
record Offset(EventId first, EventId last) {
  private static final Pattern FORM = Pattern.compile("(-?\\d{1,39})\\.(-?\\d{1,18})");

  /** A leading 1, and two longs. */
  private static final int BYTES = 1 + 2 * Long.BYTES;

  static String of(EventId id) {
    byte[] bytes =
        ByteBuffer.allocate(BYTES).put((byte) 1).putLong(id.source()).putLong(id.number()).array();
    return new BigInteger(bytes) + "." + id.time();
  }

  static Offset parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "expected an offset from an earlier answer, got '" + text + "'");
    }
    BigInteger number = new BigInteger(parts.group(1));
    long time = Long.parseLong(parts.group(2));
    if (!number.testBit(2 * Long.SIZE) || number.signum() < 0) {
      return new Offset(EventId.before(time), EventId.after(time));
    }
    EventId id = new EventId(time, number.shiftRight(Long.SIZE).longValue(), number.longValue());
    return new Offset(id, id);
  }
}
