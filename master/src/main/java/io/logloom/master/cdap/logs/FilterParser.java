package io.logloom.master.cdap.logs;

import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.search.query.Condition;
import io.logloom.search.query.MatchCount;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** CDAP's filters: {@code key=value} terms joined by AND and OR, which group to the right. */
final class FilterParser {
  private static final int MAX_TERMS = 100;
  private static final String WORD = "(?:'([^']*)'|\"([^\"]*)\"|([^\\s='\"()]+))";
  private static final Pattern TERM =
      Pattern.compile("\\s*" + WORD + "\\s*=\\s*" + WORD + "(?:\\s+(AND|OR)\\s+|\\s*\\z)");
  private static final int KEY = 1;
  private static final int VALUE = 4;
  private static final int JUNCTION = 7;

  private FilterParser() {}

  static Condition parse(String text) {
    return text.isBlank() ? Condition.ALWAYS : parseFrom(text, 0, 1);
  }

  private static Condition parseFrom(String text, int start, int terms) {
    Matcher term = TERM.matcher(text).region(start, text.length());
    if (!term.lookingAt()) {
      throw new IllegalArgumentException(
          "expected key=value terms joined by AND or OR, with no parentheses; stopped at '%s'"
              .formatted(text.substring(start)));
    }
    Condition first = condition(word(term, KEY), word(term, VALUE));
    if (term.group(JUNCTION) == null) {
      return first;
    }
    if (terms == MAX_TERMS) {
      throw new IllegalArgumentException("a filter has at most " + MAX_TERMS + " terms");
    }
    List<Condition> both = List.of(first, parseFrom(text, term.end(), terms + 1));
    return term.group(JUNCTION).equals("AND") ? Condition.allOf(both) : Condition.anyOf(both);
  }

  private static Condition condition(String key, String value) {
    if (key.equalsIgnoreCase("loglevel")) {
      Level least =
          Arrays.stream(Level.values())
              .filter(level -> level.name().equalsIgnoreCase(value))
              .findAny()
              .orElse(Level.INFO);
      return Condition.atLevels(level -> level.compareTo(least) >= 0);
    }
    if (!key.startsWith(".") && !key.startsWith("MDC:")) {
      throw new IllegalArgumentException(
          "a key is loglevel, or begins with '.' or 'MDC:'; got '" + key + "'");
    }
    return Condition.of(
        Part.ALL,
        summary -> MatchCount.SOME,
        batch ->
            row -> value.equals(EntryWriter.asLogback(batch, row).getMDCPropertyMap().get(key)));
  }

  /** A word is in one of three groups, by how it is quoted. */
  private static String word(Matcher term, int group) {
    return IntStream.range(group, group + 3)
        .mapToObj(term::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }
}
