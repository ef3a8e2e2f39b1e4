package io.logloom.runnables.pipeline.event;

import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.StackTraceElementProxy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A throwable that was read from its printed stack trace. Text that is not such a trace, Python's
 * for one, becomes a throwable without frames that prints as the text.
 */
final class PrintedThrowable implements IThrowableProxy {
  /** Logback prints causes by recursion. */
  private static final int MAX_NESTING = 256;

  private static final Pattern STRUCTURE =
      Pattern.compile("\t*+Caused by: |\t++(at |\\.\\.\\. \\d|Suppressed: )");
  private static final Pattern COMMON_FRAMES =
      Pattern.compile("\t++\\.\\.\\. (\\d{1,9}) (more|common frames omitted)");

  private final String title;
  private final List<StackTraceElementProxy> frames = new ArrayList<>();
  private final List<IThrowableProxy> suppressed = new ArrayList<>();
  private int commonFrames;
  private @Nullable IThrowableProxy cause;

  private PrintedThrowable(String title) {
    this.title = title;
  }

  static IThrowableProxy parse(String trace) {
    Deque<String> lines = new ArrayDeque<>(trace.lines().toList());
    PrintedThrowable parsed = read(lines.remove(), lines, "", List.of(), 1);
    return lines.isEmpty() ? parsed : new PrintedThrowable(trace);
  }

  /** Stops at the first line that is not this throwable's. */
  private static PrintedThrowable read(
      String firstLine,
      Deque<String> lines,
      String indent,
      List<StackTraceElementProxy> enclosing,
      int depth) {
    StringBuilder title = new StringBuilder(firstLine);
    while (!lines.isEmpty() && !STRUCTURE.matcher(lines.element()).lookingAt()) {
      title.append('\n').append(lines.remove());
    }
    PrintedThrowable thrown = new PrintedThrowable(title.toString());
    String deeper = indent + "\t";
    for (String frame; (frame = take(lines, deeper + "at ")) != null; ) {
      thrown.frames.add(new PrintedFrame(frame));
    }
    thrown.readCommonFrames(lines, enclosing);
    if (depth < MAX_NESTING) {
      for (String next; (next = take(lines, deeper + "Suppressed: ")) != null; ) {
        thrown.suppressed.add(read(next, lines, deeper, thrown.frames, depth + 1));
      }
      String next = take(lines, indent + "Caused by: ");
      thrown.cause = next == null ? null : read(next, lines, indent, thrown.frames, depth + 1);
    }
    return thrown;
  }

  private void readCommonFrames(Deque<String> lines, List<StackTraceElementProxy> enclosing) {
    Matcher omitted = COMMON_FRAMES.matcher(lines.isEmpty() ? "" : lines.element());
    if (omitted.matches() && Integer.parseInt(omitted.group(1)) <= enclosing.size()) {
      lines.remove();
      commonFrames = Integer.parseInt(omitted.group(1));
      frames.addAll(enclosing.subList(enclosing.size() - commonFrames, enclosing.size()));
    }
  }

  /** The rest of the next line, if it starts so. */
  private static @Nullable String take(Deque<String> lines, String start) {
    return !lines.isEmpty() && lines.element().startsWith(start)
        ? lines.remove().substring(start.length())
        : null;
  }

  @Override
  public String getOverridingMessage() {
    return title;
  }

  @Override
  public String getClassName() {
    int colon = title.indexOf(": ");
    return colon < 0 ? title : title.substring(0, colon);
  }

  @Override
  public @Nullable String getMessage() {
    int colon = title.indexOf(": ");
    return colon < 0 ? null : title.substring(colon + 2);
  }

  @Override
  public StackTraceElementProxy[] getStackTraceElementProxyArray() {
    return frames.toArray(StackTraceElementProxy[]::new);
  }

  @Override
  public int getCommonFrames() {
    return commonFrames;
  }

  @Override
  public @Nullable IThrowableProxy getCause() {
    return cause;
  }

  @Override
  public IThrowableProxy[] getSuppressed() {
    return suppressed.toArray(IThrowableProxy[]::new);
  }

  @Override
  public boolean isCyclic() {
    return false;
  }
}
