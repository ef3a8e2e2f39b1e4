package io.logloom.parsers.cdap;

import java.io.IOException;

/** One frame of a stack. */
final class CdapStackFrame {
  private static final int NATIVE = -2;

  final String className;
  final String method;
  final String file;
  final long line;

  CdapStackFrame(AvroInput in) throws IOException {
    className = in.readText();
    method = in.readText();
    file = in.readText();
    line = in.readLong();
  }

  /** As {@link StackTraceElement} prints itself. */
  StringBuilder printTo(StringBuilder out) {
    out.append(className).append('.').append(method).append('(');
    if (line == NATIVE) {
      out.append("Native Method");
    } else if (file.isEmpty()) {
      out.append("Unknown Source");
    } else if (line < 0) {
      out.append(file);
    } else {
      out.append(file).append(':').append(line);
    }
    return out.append(')');
  }
}
