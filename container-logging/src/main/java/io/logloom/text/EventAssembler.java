package io.logloom.text;

import io.logloom.record.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Groups lines into events.
 *
 * <ul>
 *   <li>A line with a header starts an event. Up to the next one, stack traces go to its throwable
 *       and other lines to its message.
 *   <li>Where there is no such event, a line is an event, and so is a whole stack trace.
 *   <li>An uncaught exception is always an event of its own.
 * </ul>
 *
 * <p>Only a frame proves that a stack trace has begun. So what looks like a title is held back,
 * with the further lines that its message may have, until a frame comes or is overdue.
 */
public final class EventAssembler implements LineSplitter.Listener {
  private static final int MAX_HELD_LINES = 200;
  private static final int MAX_HELD_BYTES = 1 << 20;

  private final Header.Layout layout;
  private final Consumer<TextEvent> events;
  private final Header header = new Header();
  private final TextEvent event = new TextEvent();
  private final List<HeldLine> held = new ArrayList<>();
  private int heldBytes;
  private boolean open;
  private boolean inTrace;

  /** The event that {@code events} gets is valid only during the call. */
  public EventAssembler(Header.Layout layout, Consumer<TextEvent> events) {
    this.layout = layout;
    this.events = events;
  }

  @Override
  public void line(byte[] line, int from, int to, long omitted) {
    if (layout.parse(line, from, to, header)) {
      flush();
      event.start(header, line);
      event.message.appendLine(line, header.messageFrom, to, omitted);
      open = true;
      return;
    }
    TraceLine kind = TraceLine.of(line, from, to);
    if (kind == TraceLine.FRAME) {
      addFrame(new HeldLine(line, from, to, omitted));
      return;
    }
    if (kind == TraceLine.UNCAUGHT) {
      flush();
    } else if (kind == TraceLine.TITLE || (kind == TraceLine.NONE && held.isEmpty())) {
      leaveTrace();
    }
    if (kind == TraceLine.NONE && held.isEmpty()) {
      addPlain(line, from, to, omitted);
    } else {
      hold(new HeldLine(line, from, to, omitted));
    }
  }

  /** Ends the event in progress, because the text has ended or paused. */
  public void flush() {
    leaveTrace();
    emit();
  }

  private void hold(HeldLine line) {
    held.add(line);
    heldBytes += line.bytes.length;
    if (held.size() > MAX_HELD_LINES || heldBytes > MAX_HELD_BYTES) {
      leaveTrace();
    }
  }

  private void addFrame(HeldLine frame) {
    held.add(frame);
    if (!open) {
      HeldLine title = held.get(0);
      event.start(title.kind() == TraceLine.UNCAUGHT ? Level.ERROR : Level.WARN);
      title.appendTo(event.message);
      open = true;
    }
    moveHeldToTrace(held.size());
    inTrace = true;
  }

  /** Settles the lines that no frame has followed. */
  private void leaveTrace() {
    if (inTrace) {
      // A cause may have no frames: the JVM omits them from exceptions that are thrown often.
      int causes = 0;
      while (causes < held.size() && held.get(causes).kind() == TraceLine.CAUSE) {
        causes++;
      }
      moveHeldToTrace(causes);
      inTrace = false;
      if (!event.hasHeader()) {
        emit();
      }
    }
    if (!held.isEmpty()) {
      held.forEach(line -> addPlain(line.bytes, 0, line.bytes.length, line.omitted));
      held.clear();
      heldBytes = 0;
    }
  }

  private void moveHeldToTrace(int count) {
    List<HeldLine> moved = held.subList(0, count);
    moved.forEach(line -> line.appendTo(event.trace));
    moved.clear();
    heldBytes = 0;
  }

  private void addPlain(byte[] line, int from, int to, long omitted) {
    if (open) {
      event.message.appendLine(line, from, to, omitted);
      return;
    }
    event.start(TraceLine.of(line, from, to) == TraceLine.UNCAUGHT ? Level.ERROR : Level.INFO);
    event.message.appendLine(line, from, to, omitted);
    events.accept(event);
  }

  private void emit() {
    if (open) {
      open = false;
      events.accept(event);
    }
  }

  private static final class HeldLine {
    final byte[] bytes;
    final long omitted;

    HeldLine(byte[] line, int from, int to, long omitted) {
      this.bytes = Arrays.copyOfRange(line, from, to);
      this.omitted = omitted;
    }

    TraceLine kind() {
      return TraceLine.of(bytes, 0, bytes.length);
    }

    void appendTo(BoundedText text) {
      text.appendLine(bytes, 0, bytes.length, omitted);
    }
  }
}
