package io.logloom.runnables.collector.syslog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.parsers.SyslogParser;
import io.logloom.record.RecordEncoder;
import io.logloom.text.TraceLine;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts together what Log4j 1 sends as several datagrams: a long message, in pieces that end and
 * begin with three dots, and a stack trace, a line at a time. So a peer's latest message waits
 * until another comes, or the peer has been quiet for a moment. What joins nothing is an event by
 * itself.
 */
final class DatagramReassembler {
  static final Duration WINDOW = Duration.ofMillis(400);

  private static final byte[] DOTS = "...".getBytes(UTF_8);

  /** Log4j halves what has over 1,019 bytes, so a shorter message merely ends in dots. */
  private static final int MIN_PIECE_BYTES = 200;

  private static final int MAX_UNPROVEN_LINES = 200;
  private static final int MAX_EVENT_BYTES = 2 * RecordEncoder.MAX_TEXT_BYTES;
  private static final int MAX_HELD_BYTES = 16 << 20;
  private static final int MAX_PEERS = 10_000;

  /** Takes a whole message with its header, and its stack trace or nothing. */
  interface Sink {
    void event(byte[] message, InetSocketAddress peer, String trace);
  }

  /** A datagram, whose text after the header starts at {@code from}. */
  private record Line(byte[] bytes, int from) {
    TraceLine kind() {
      return TraceLine.of(bytes, from, bytes.length);
    }

    boolean isTitle() {
      return kind() == TraceLine.TITLE || kind() == TraceLine.UNCAUGHT;
    }

    boolean hasDotsAt(int at) {
      int end = at + DOTS.length;
      return at >= from
          && end <= bytes.length
          && Arrays.equals(bytes, at, end, DOTS, 0, DOTS.length);
    }

    /** Log4j sends a frame's tab as four spaces. */
    String text() {
      String text = new String(bytes, from, bytes.length - from, UTF_8);
      return text.startsWith("    ") ? "\t" + text.substring(4) : text;
    }
  }

  private final SyslogParser parser = SyslogParser.forNetwork(ZoneOffset.UTC);
  private final Map<InetSocketAddress, Pending> peers = new LinkedHashMap<>();
  private final Sink sink;
  private long heldBytes;

  DatagramReassembler(Sink sink) {
    this.sink = sink;
  }

  void add(byte[] datagram, InetSocketAddress peer, long nowNanos) {
    byte[] bytes =
        Arrays.copyOf(datagram, SyslogEvents.withoutTrailingBlanks(datagram, 0, datagram.length));
    parser.parse(bytes, 0, bytes.length, System.currentTimeMillis());
    Pending pending = peers.get(peer);
    if (pending == null || !pending.takes(bytes, nowNanos)) {
      if (pending != null) {
        pending.settle();
        peers.remove(peer);
      }
      pending = new Pending(peer, bytes, nowNanos);
      peers.put(peer, pending);
    }
    if (heldBytes > MAX_HELD_BYTES || peers.size() > MAX_PEERS) {
      flush();
    }
  }

  /** Lets go of the messages whose peers have been quiet. */
  void expire(long nowNanos) {
    for (var waiting = peers.values().iterator(); waiting.hasNext(); ) {
      Pending pending = waiting.next();
      if (nowNanos - pending.heardNanos > WINDOW.toNanos()) {
        pending.settle();
        waiting.remove();
      }
    }
  }

  void flush() {
    peers.values().forEach(Pending::settle);
    peers.clear();
  }

  /** A message, its trace so far, and the lines that are part of the trace if a frame follows. */
  private final class Pending {
    private final InetSocketAddress peer;
    private final int priority = parser.priority();
    private final String host = parser.host();
    private final String tag = parser.tag();
    private final List<String> trace = new ArrayList<>();
    private final List<Line> unproven = new ArrayList<>();
    private Line message;
    private int size;
    private long heardNanos;

    /** Of the datagram that was parsed last. */
    Pending(InetSocketAddress peer, byte[] bytes, long nowNanos) {
      this.peer = peer;
      this.message = new Line(bytes, parser.textFrom());
      this.heardNanos = nowNanos;
      count(bytes.length);
    }

    /** Whether the datagram that was parsed last belongs to this event, or may do so. */
    boolean takes(byte[] bytes, long nowNanos) {
      if (parser.priority() != priority || !parser.host().equals(host) || size > MAX_EVENT_BYTES) {
        return false;
      }
      // What looks like another tag is the name of an exception, or a word in a piece.
      Line line =
          new Line(bytes, parser.tag().equals(tag) ? parser.messageFrom() : parser.textFrom());
      boolean joined = joinPiece(line) || joinFrame(line);
      if (joined || line.isTitle()) {
        heardNanos = nowNanos;
      }
      if (!joined && !holdUnproven(line)) {
        return false;
      }
      count(bytes.length);
      return true;
    }

    private boolean joinPiece(Line piece) {
      int cut = message.bytes().length - DOTS.length;
      if (!trace.isEmpty()
          || !unproven.isEmpty()
          || cut < MIN_PIECE_BYTES
          || !message.hasDotsAt(cut)
          || !piece.hasDotsAt(piece.from())) {
        return false;
      }
      int from = piece.from() + DOTS.length;
      int length = piece.bytes().length - from;
      byte[] whole = Arrays.copyOf(message.bytes(), cut + length);
      System.arraycopy(piece.bytes(), from, whole, cut, length);
      message = new Line(whole, message.from());
      return true;
    }

    private boolean joinFrame(Line line) {
      if (line.kind() != TraceLine.FRAME) {
        return false;
      }
      if (trace.isEmpty() && unproven.isEmpty() && message.isTitle()) {
        trace.add(message.text());
      }
      unproven.forEach(proven -> trace.add(proven.text()));
      unproven.clear();
      trace.add(line.text());
      return true;
    }

    private boolean holdUnproven(Line line) {
      if (line.isTitle() && !unproven.isEmpty()) {
        // The earlier title had no frames. This one's message is the line before it.
        Line last = unproven.remove(unproven.size() - 1);
        settle();
        message = last;
        count(last.bytes().length);
      }
      boolean opens = trace.isEmpty() ? line.isTitle() : line.kind() == TraceLine.CAUSE;
      boolean held = unproven.isEmpty() ? opens : unproven.size() < MAX_UNPROVEN_LINES;
      if (held) {
        unproven.add(line);
      }
      return held;
    }

    void settle() {
      // A cause may have no frames: the JVM omits them from exceptions that are thrown often.
      while (!trace.isEmpty() && !unproven.isEmpty() && unproven.get(0).kind() == TraceLine.CAUSE) {
        trace.add(unproven.remove(0).text());
      }
      sink.event(message.bytes(), peer, String.join("\n", trace));
      unproven.forEach(line -> sink.event(line.bytes(), peer, ""));
      trace.clear();
      unproven.clear();
      count(-size);
    }

    private void count(int bytes) {
      size += bytes;
      heldBytes += bytes;
    }
  }
}
