package io.logloom.text;

/** The part that a line could play in a Java stack trace. */
public enum TraceLine {
  /** {@code Exception in thread "main" java.lang.Error}, as the JVM reports an uncaught one. */
  UNCAUGHT,
  /** Starts with what looks like the name of a class: {@code java.io.IOException: closed}. */
  TITLE,
  /** {@code at a.B.c(B.java:1)} or {@code ... 3 more}, indented. */
  FRAME,
  /** {@code Caused by:} or {@code Suppressed:}, and another title. */
  CAUSE,
  NONE;

  public static TraceLine of(byte[] line, int from, int to) {
    int text = from;
    while (text < to && (line[text] == '\t' || line[text] == ' ')) {
      text++;
    }
    if (has("Caused by: ", line, text, to) || has("Suppressed: ", line, text, to)) {
      return CAUSE;
    }
    if (text > from) {
      boolean call = has("at ", line, text, to) && (line[to - 1] == ')' || line[to - 1] == ']');
      return call || has("... ", line, text, to) ? FRAME : NONE;
    }
    if (has("Exception in thread \"", line, from, to)) {
      return UNCAUGHT;
    }
    return startsWithClassName(line, from, to) ? TITLE : NONE;
  }

  private static boolean startsWithClassName(byte[] line, int from, int to) {
    int simpleName = from;
    int end = from;
    for (; end < to && line[end] != ':' && line[end] != '('; end++) {
      if (line[end] == '.' || line[end] == '$') {
        simpleName = end + 1;
      } else if (line[end] >= 0 && !Character.isJavaIdentifierPart(line[end])) {
        return false;
      }
    }
    if (simpleName > from) {
      return simpleName < end && Character.isUpperCase(line[simpleName]);
    }
    return endsWith("Exception", line, from, end) || endsWith("Error", line, from, end);
  }

  private static boolean endsWith(String suffix, byte[] line, int from, int to) {
    return to - from > suffix.length() && has(suffix, line, to - suffix.length(), to);
  }

  static boolean has(String prefix, byte[] line, int from, int to) {
    if (to - from < prefix.length()) {
      return false;
    }
    for (int i = 0; i < prefix.length(); i++) {
      if (line[from + i] != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
