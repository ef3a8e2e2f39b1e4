package io.logloom.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Groups lines into events.
 *
 * <ul>
 *   <li>A line with a header starts an event. Until the next header, stack traces go to its
 *       throwable and other lines to its message.
 *   <li>Outside such an event, each line is an event, and so is a whole stack trace.
 *   <li>A line that matches {@link PendingLines} is joined with the lines that complete it.
 *   <li>An uncaught exception is always an event of its own.
 *   <li>A full event takes no further line or stack trace, so that none is cut out.
 * </ul>
 *
 * <p>Only a stack frame proves that a stack trace has begun. So a line that looks like an
 * exception's title is held back, with the lines after it, until a frame comes or a limit is hit.
 */
public final class EventAssembler implements LineSplitter.Listener {
  private static final int MAX_HELD_LINES = 200;
  private static final int MAX_HELD_BYTES = 1 << 20;
  private static final int MAX_HEADER_BYTES = 64 * 1024;
  private static final int MAX_JOINED_LINES = 200;

  private final Header.Layout layout;
  private final Consumer<TextEvent> events;
  private final Header header = new Header();
  private final TextEvent event = new TextEvent();
  private final List<HeldLine> held = new ArrayList<>();
  private int heldBytes;
  private boolean open;
  private boolean inTrace;
  private boolean levelFollows;
  private long position;

  /** Set while an event without a header waits for the lines that complete it. */
  private @Nullable PendingLines pending;

  /** The event that {@code events} gets is valid only during the call. */
  public EventAssembler(Header.Layout layout, Consumer<TextEvent> events) {
    this.layout = layout;
    this.events = events;
  }

  /** Sets the end offset of the next line, for {@link TextEvent#position}. */
  public void position(long next) {
    position = next;
  }

  @Override
  public void line(byte[] line, int from, int to, long omitted) {
    header.clearExtras();
    if (layout.parse(line, from, to, header) && header.messageFrom - from <= MAX_HEADER_BYTES) {
      flush();
      event.start(header, line, from);
      event.message.appendLine(line, header.messageFrom, to, omitted);
      event.added(to - from + omitted, position);
      open = true;
      levelFollows = header.levelFollows;
      return;
    }
    if (levelFollows && addLineWithLevel(line, from, to, omitted)) {
      return;
    }
    TraceLine kind = TraceLine.of(line, from, to);
    if (kind == TraceLine.FRAME) {
      addFrame(new HeldLine(line, from, to, omitted, position));
      return;
    }
    if (kind == TraceLine.UNCAUGHT) {
      flush();
    } else if (kind == TraceLine.TITLE || (kind == TraceLine.NONE && held.isEmpty())) {
      leaveTrace();
    }
    if (kind == TraceLine.NONE && held.isEmpty()) {
      addPlain(line, from, to, omitted, position);
    } else {
      hold(new HeldLine(line, from, to, omitted, position));
    }
  }

  /** Ends the event in progress, because the text has ended or paused. */
  public void flush() {
    levelFollows = false;
    leaveTrace();
    emit();
  }

  /** Whether the next line may belong to an event that has begun. */
  public boolean isInEvent() {
    return open;
  }

  private boolean addLineWithLevel(byte[] line, int from, int to, long omitted) {
    levelFollows = false;
    for (JdkLevel name : JdkLevel.values()) {
      String prefix = name + ": ";
      if (TraceLine.has(prefix, line, from, to)) {
        event.level = name.level;
        event.message.appendLine(line, from + prefix.length(), to, omitted);
        event.added(to - from + omitted, position);
        return true;
      }
    }
    return false;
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
    if (!inTrace && event.trace.length > RecordEncoder.MAX_TEXT_BYTES / 2) {
      emit();
    }
    if (!open) {
      emit();
      HeldLine title = held.get(0);
      event.start(title.kind() == TraceLine.UNCAUGHT ? Level.ERROR : Level.WARN);
      title.appendTo(event.message);
      open = true;
    }
    moveHeldToTrace(held.size());
    inTrace = true;
  }

  /** Ends a stack trace. Held lines that no frame followed become plain lines. */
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
      held.forEach(line -> addPlain(line.bytes, 0, line.bytes.length, line.omitted, line.position));
      held.clear();
      heldBytes = 0;
    }
  }

  private void moveHeldToTrace(int count) {
    List<HeldLine> moved = held.subList(0, count);
    for (HeldLine line : moved) {
      line.appendTo(event.trace);
      event.added(line.bytes.length + line.omitted, line.position);
    }
    moved.clear();
    heldBytes = 0;
  }

  private void addPlain(byte[] line, int from, int to, long omitted, long linePosition) {
    if (event.message.length + to - from >= RecordEncoder.MAX_TEXT_BYTES) {
      emit();
    }
    boolean complete = false;
    if (pending != null) {
      String text = new String(line, from, to - from, ISO_8859_1);
      complete = !pending.goesOnWith(text);
      if (omitted > 0
          || event.lines() == MAX_JOINED_LINES
          || (complete && !pending.endsWith(text))) {
        emit();
      }
    }
    if (!open && pending == null) {
      event.start(TraceLine.of(line, from, to) == TraceLine.UNCAUGHT ? Level.ERROR : Level.INFO);
      pending = PendingLines.of(line, from, to);
      complete = pending == null;
    }
    event.message.appendLine(line, from, to, omitted);
    event.added(to - from + omitted, linePosition);
    if (complete) {
      pending = null;
      events.accept(event);
    }
  }

  private void emit() {
    if (open || pending != null) {
      open = false;
      pending = null;
      events.accept(event);
    }
  }

  private enum JdkLevel {
    SEVERE(Level.ERROR),
    WARNING(Level.WARN),
    INFO(Level.INFO),
    CONFIG(Level.INFO),
    FINE(Level.DEBUG),
    FINER(Level.TRACE),
    FINEST(Level.TRACE);

    final Level level;

    JdkLevel(Level level) {
      this.level = level;
    }
  }

  private static final class HeldLine {
    final byte[] bytes;
    final long omitted;
    final long position;

    HeldLine(byte[] line, int from, int to, long omitted, long position) {
      this.bytes = Arrays.copyOfRange(line, from, to);
      this.omitted = omitted;
      this.position = position;
    }

    TraceLine kind() {
      return TraceLine.of(bytes, 0, bytes.length);
    }

    void appendTo(BoundedText text) {
      text.appendLine(bytes, 0, bytes.length, omitted);
    }
  }
}
