package io.logloom.search.query;

import java.util.Collection;
import java.util.Optional;
import org.apache.lucene.queryparser.flexible.standard.QueryParserUtil;

/** Builds query clauses from logged text, escaped so that the text cannot act as syntax. */
public final class Clauses {
  private Clauses() {}

  /** The name by which a query finds an event's own field. */
  public static String nameOf(String key) {
    boolean taken =
        Field.named(key).isPresent()
            || key.matches("(?i)text|timestamp|received|and|or|not|to|fn|fields\\..*");
    return taken ? Field.CUSTOM_PREFIX + key : key;
  }

  /** Finds the text among a field's words, or as its whole value if it is matched that way. */
  public static String containing(String field, String text) {
    return escaped(field)
        + ":"
        + (text.matches("\\w+") && !text.matches("AND|OR|NOT|TO|fn") ? text : quoted(text));
  }

  /** Finds this value, and none of the field's other values that differ by more than their case. */
  public static String selecting(String field, String value, Collection<String> values) {
    Optional<Field> standard = Field.named(field);
    if (standard.isEmpty()) {
      // Without the prefix, it would also find "name: value" in the text of other events.
      return containing(Field.CUSTOM_PREFIX + Field.customKey(field), value);
    }
    TermCondition term = new TermCondition(value, index -> false, false);
    boolean ambiguous =
        !standard.get().matchesWholeValues()
            && values.stream().anyMatch(other -> !other.equals(value) && term.test(other));
    return ambiguous ? "%s:[%s TO %2$s]".formatted(field, quoted(value)) : containing(field, value);
  }

  static String escaped(String name) {
    return QueryParserUtil.escape(name).replaceAll("[\\s\u3000<>=@]", "\\\\$0");
  }

  static String quoted(String text) {
    return text.equals("*")
        ? "\"\\*\""
        : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
