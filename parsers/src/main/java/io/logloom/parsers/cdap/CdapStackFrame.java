package io.logloom.parsers.cdap;

import java.io.IOException;

/** One frame of a stack, with its parts in the order of the Avro record. */
record CdapStackFrame(String className, String method, String file, long line) {
  private static final int NATIVE = -2;

  static CdapStackFrame read(AvroInput in) throws IOException {
    return new CdapStackFrame(in.readText(), in.readText(), in.readText(), in.readLong());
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
