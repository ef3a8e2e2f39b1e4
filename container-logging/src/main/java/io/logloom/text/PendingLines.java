package io.logloom.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Kinds of lines that must be joined with the next lines. Redaction sees one event at a time, so a
 * secret must be in the same event as the name or marker that identifies it.
 */
enum PendingLines {
  PEM_BLOCK(
      ".*-----BEGIN [A-Z0-9 ]++-----", "\\s*+(?:[\\w+/=]++|[\\w-]++: .*)", "\\s*+-----END .*"),
  XML_PROPERTY(
      ".*<name>" + Names.SECRET + "[\\w.-]*+</name>",
      "\\s*+<(?!value>|/?prop).*",
      "\\s*+<value>.*"),
  SHELL_COMMAND(".* \\\\", ".* \\\\", ".*"),
  OPTION("\\s*+-" + Names.SECRET + "[a-z]{0,6}", "(?!)", "\\s*+[^-].*"),
  VARIABLE(
      "[\\s-]*+\"?name\"?: \"?" + Names.SECRET + "[\\w.-]*+\"?,?", "(?!)", "\\s*+\"?value\"?:.*");

  /** Longer lines are never matched, which bounds the time for each line. */
  private static final int MAX_FIRST_LINE = 500;

  private static final class Names {
    static final String SECRET = "[\\w.-]*(?i:pass|pwd|secret|token|[._-]key|apikey)";
  }

  private final Pattern first;
  private final Pattern middle;
  private final Pattern last;

  PendingLines(String first, String middle, String last) {
    this.first = Pattern.compile(first, Pattern.DOTALL);
    this.middle = Pattern.compile(middle, Pattern.DOTALL);
    this.last = Pattern.compile(last, Pattern.DOTALL);
  }

  /** The kind of group that this line begins, or null. */
  static @Nullable PendingLines of(byte[] line, int from, int to) {
    if (to - from <= MAX_FIRST_LINE && mayBegin(line, from, to)) {
      String text = new String(line, from, to - from, ISO_8859_1);
      for (PendingLines kind : values()) {
        if (kind.first.matcher(text).matches()) {
          return kind;
        }
      }
    }
    return null;
  }

  boolean goesOnWith(String line) {
    return middle.matcher(line).matches();
  }

  boolean endsWith(String line) {
    return last.matcher(line).matches();
  }

  /** A quick test that saves running the patterns on nearly all lines. */
  private static boolean mayBegin(byte[] line, int from, int to) {
    int start = from;
    while (start < to && (line[start] == ' ' || line[start] == '\t')) {
      start++;
    }
    return start < to
        && (line[start] == '-'
            || line[to - 1] == '-'
            || line[to - 1] == '\\'
            || TraceLine.has("</name>", line, Math.max(start, to - "</name>".length()), to)
            || TraceLine.has("name", line, line[start] == '"' ? start + 1 : start, to));
  }
}
