package io.logloom.search.aggregate;

import io.logloom.client.api.Excerpt;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The exception at the bottom of an event's stack trace, or its message if it has none.
 *
 * @param frame where it was thrown; may be empty
 */
public record DeepestCause(String title, String frame) {
  private static final int MAX_TITLE = 600;
  private static final String CAUSED_BY = "Caused by: ";
  private static final String TRACEBACK = "Traceback (most recent call last)";
  private static final Pattern EXCEPTION =
      Pattern.compile("(?<![\\w.$])(?:[a-z_]\\w*+\\.){1,20}[A-Z][\\w$]*(?:Exception|Error)(?=:|$)");
  private static final Pattern UNCAUGHT = Pattern.compile("^Exception in thread \"[^\"]*\" ");
  private static final Pattern VARIABLE = Pattern.compile("\\p{XDigit}{8,}|\\d+");

  public static DeepestCause of(Excerpt event) {
    List<String> message = event.message().strip().lines().toList();
    List<String> lines = event.text().strip().lines().toList();
    if (lines.isEmpty()) {
      return new DeepestCause("(no message)", "");
    }
    // Python prints the deepest exception first, below its frames.
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).contains(TRACEBACK)) {
        for (int title = i + 1; title < lines.size(); title++) {
          if (!lines.get(title).startsWith(" ")) {
            return new DeepestCause(shortened(lines.get(title)), lines.get(title - 1).strip());
          }
        }
      }
    }
    // The causes of suppressed exceptions are indented, and so passed over.
    for (int i = lines.size() - 1; i > 0; i--) {
      if (lines.get(i).startsWith(CAUSED_BY)) {
        return at(lines, i, lines.get(i).substring(CAUSED_BY.length()));
      }
    }
    if (lines.size() > message.size() && !isFrame(lines.get(message.size()))) {
      String title = lines.get(message.size());
      return at(lines, message.size(), UNCAUGHT.matcher(title).replaceFirst(""));
    }
    // Hadoop often puts a trace's title at the end of its own message.
    for (int i = 0; i < message.size(); i++) {
      Matcher exception = EXCEPTION.matcher(lines.get(i));
      if (exception.find()) {
        return at(lines, i, lines.get(i).substring(exception.start()));
      }
    }
    return at(lines, 0, lines.get(0));
  }

  /** Equal for causes that differ only in numbers and ids. */
  public String key() {
    return VARIABLE.matcher(title).replaceAll("#") + "\n" + frame;
  }

  private static DeepestCause at(List<String> lines, int index, String title) {
    String frame = lines.stream().skip(index).filter(DeepestCause::isFrame).findFirst().orElse("");
    return new DeepestCause(shortened(title), frame.strip());
  }

  private static String shortened(String title) {
    return Excerpt.shorten(title.strip(), MAX_TITLE);
  }

  private static boolean isFrame(String line) {
    return line.stripLeading().startsWith("at ") && Character.isWhitespace(line.charAt(0));
  }
}
