package io.logloom.search.query;

import static java.util.stream.Collectors.joining;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.queryparser.flexible.core.nodes.FieldQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.ModifierQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.OrQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.QueryNode;
import org.apache.lucene.queryparser.flexible.standard.nodes.RegexpQueryNode;
import org.apache.lucene.queryparser.flexible.standard.nodes.TermRangeQueryNode;
import org.jspecify.annotations.Nullable;

/**
 * How a query was read, for someone who got no result.
 *
 * @param suggestion the query with its plain terms matching inside words too, if it has any
 */
public record Explanation(String reading, @Nullable String suggestion) {
  /** What stands between spaces, where quotes, ranges and expressions count as one piece. */
  private static final Pattern PIECE =
      Pattern.compile(
          "(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|/(?:[^/\\\\]++|\\\\.)*+/|[\\[{][^\\]}]*+[\\]}]|:\\s++|[^\\s()])++");

  private static final Pattern PLAIN_TERM =
      Pattern.compile(
          "(?!(?:AND|OR|NOT)$)((?:message|throwable|logger|thread|host):\\s*)?([\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*)");

  public static Explanation of(String query) {
    if (query.isBlank()) {
      return new Explanation("any event", null);
    }
    String wider =
        PIECE
            .matcher(query)
            .replaceAll(
                piece -> {
                  Matcher term = PLAIN_TERM.matcher(piece.group());
                  return Matcher.quoteReplacement(
                      term.matches() ? term.replaceFirst("$1*$2*") : piece.group());
                });
    return new Explanation(
        describe(Queries.syntaxOf(query), false), wider.equals(query) ? null : wider);
  }

  private static String describe(QueryNode node, boolean nested) {
    if (node instanceof ModifierQueryNode modified
        && modified.getModifier() == ModifierQueryNode.Modifier.MOD_NOT) {
      return "not (" + describe(modified.getChild(), false) + ")";
    } else if (node instanceof TermRangeQueryNode range) {
      return "%s is from %s%s to %s%s"
          .formatted(
              subject(range.getField().toString()),
              range.isLowerInclusive() ? "" : "above ",
              range.getLowerBound().getTextAsString(),
              range.isUpperInclusive() ? "" : "below ",
              range.getUpperBound().getTextAsString());
    } else if (node instanceof RegexpQueryNode regex) {
      return subject(regex.getFieldAsString()) + " matches /" + regex.getText() + "/";
    } else if (node instanceof FieldQueryNode term) {
      return describe(term.getFieldAsString(), term.getTextAsString());
    } else if (node.getChildren().size() == 1) {
      return describe(node.getChildren().get(0), nested);
    }
    return node.getChildren().stream()
        .map(child -> describe(child, true))
        .collect(
            joining(
                node instanceof OrQueryNode ? " or " : " and ",
                nested ? "(" : "",
                nested ? ")" : ""));
  }

  private static String describe(String field, String text) {
    boolean anyText = field.equals(Queries.ANY_TEXT) || field.equals("*");
    if (text.equals("*")) {
      return anyText ? "any event" : subject(field) + " has a value";
    }
    boolean byWords =
        anyText || Field.named(field).filter(named -> !named.matchesWholeValues()).isPresent();
    return subject(field)
        + (byWords ? " has \"" + text + "\" as whole words" : " is \"" + text + "\"");
  }

  private static String subject(String field) {
    return field.equals(Queries.ANY_TEXT)
        ? "any text"
        : Field.named(field).map(Field::label).orElse("the field " + Field.customKey(field));
  }
}
