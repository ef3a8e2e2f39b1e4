package io.logloom.parsers.cdap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A throwable with its causes and what it suppressed. */
final class CdapThrowable {
  private static final int MAX_NESTING = 256;

  /** Deeper levels are indented no further, so that a small record cannot print as a huge one. */
  private static final int MAX_INDENT = 16;

  private final String title;
  private final long commonFrames;
  private final List<String> frames = new ArrayList<>();
  private final @Nullable CdapThrowable cause;
  private final List<CdapThrowable> suppressed = new ArrayList<>();

  private CdapThrowable(AvroInput in, int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw new IOException("Its throwables are nested more than " + MAX_NESTING + " deep");
    }
    String className = in.readText();
    String message = in.readOptionalString();
    title = message == null ? className : className + ": " + message;
    commonFrames = in.readLong();
    in.readList(() -> frames.add(readFrame(in)));
    cause = in.isPresent() ? new CdapThrowable(in, depth + 1) : null;
    in.readList(
        () -> {
          if (in.isPresent()) {
            suppressed.add(new CdapThrowable(in, depth + 1));
          }
        });
  }

  /** Reads a throwable that may be null, and gives it as {@code printStackTrace} prints it. */
  static String read(AvroInput in) throws IOException {
    if (!in.isPresent()) {
      return "";
    }
    StringBuilder out = new StringBuilder();
    new CdapThrowable(in, 1).printTo(out, "");
    return out.toString();
  }

  private static String readFrame(AvroInput in) throws IOException {
    StringBuilder frame = new StringBuilder();
    if (in.isPresent()) {
      CdapStackFrame.read(in).printTo(frame);
    }
    if (in.isPresent()) {
      // Logback's notation for the jar of a frame's class.
      String jar = in.readText() + ":" + in.readText();
      frame.append(in.readBoolean() ? " [" : " ~[").append(jar).append(']');
    }
    return frame.toString();
  }

  private void printTo(StringBuilder out, String indent) {
    out.append(title);
    int common = (int) Math.max(0, Math.min(commonFrames, frames.size()));
    for (String frame : frames.subList(0, frames.size() - common)) {
      out.append('\n').append(indent).append("\tat ").append(frame);
    }
    if (common > 0) {
      out.append('\n').append(indent).append("\t... ").append(common).append(" more");
    }
    String deeper = indent.length() < MAX_INDENT ? indent + '\t' : indent;
    for (CdapThrowable other : suppressed) {
      other.printTo(out.append('\n').append(deeper).append("Suppressed: "), deeper);
    }
    if (cause != null) {
      cause.printTo(out.append('\n').append(indent).append("Caused by: "), indent);
    }
  }
}
