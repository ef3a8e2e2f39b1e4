package io.logloom.runnables.pipeline.event;

import ch.qos.logback.classic.spi.StackTraceElementProxy;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A frame that was read from text, and prints as that text again. */
final class PrintedFrame extends StackTraceElementProxy {
  /** After any class loader and module: the class and method, the file, and the line. */
  private static final Pattern FRAME =
      Pattern.compile("(?:[^/(]*+/(?!0x)){0,2}+([^(]*+)\\(([^:)]*+)(?::(\\d{1,9}))?");

  private static final int NATIVE = -2;

  private final String text;

  PrintedFrame(String text) {
    super(parse(text));
    this.text = text;
  }

  static StackTraceElement parse(String text) {
    Matcher frame = FRAME.matcher(text);
    if (!frame.lookingAt()) {
      return new StackTraceElement(text, "", null, -1);
    }
    int dot = frame.group(1).lastIndexOf('.');
    String file = frame.group(2);
    boolean isNative = file.equals("Native Method");
    return new StackTraceElement(
        frame.group(1).substring(0, Math.max(dot, 0)),
        frame.group(1).substring(dot + 1),
        isNative || file.equals("Unknown Source") ? null : file,
        isNative ? NATIVE : frame.group(3) == null ? -1 : Integer.parseInt(frame.group(3)));
  }

  @Override
  public String getSTEAsString() {
    return "at " + text;
  }

  /** Whoever receives it from a socket appender knows only Logback's classes. */
  private Object writeReplace() {
    return new StackTraceElementProxy(getStackTraceElement());
  }
}
