package io.logloom.search.query;

import static java.util.stream.Collectors.joining;

import io.logloom.client.api.SearchApi.QueryExplanation;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.queryparser.flexible.core.nodes.FieldQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.OrQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.QueryNode;
import org.apache.lucene.queryparser.flexible.standard.nodes.RegexpQueryNode;
import org.apache.lucene.queryparser.flexible.standard.nodes.TermRangeQueryNode;

/** Says in words how a query is read. */
public final class QueryExplainer {
  private static final Pattern PLAIN_TERM =
      Pattern.compile(
          "(?!(?:AND|OR|NOT|and|or|not)$)((?:message|throwable|logger|thread|host):\\s*)?([\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*)");

  private QueryExplainer() {}

  public static QueryExplanation explain(String query) {
    if (query.isBlank()) {
      return new QueryExplanation("any event", "", null, List.of());
    }
    QueryNormalizer meant = QueryNormalizer.ofSearch(query);
    String strict = meant.strict();
    String wider =
        Token.replace(strict, Token.split(strict).stream().map(QueryExplainer::widened).toList());
    return new QueryExplanation(
        describe(QueryCompiler.syntaxOf(meant), false),
        strict,
        wider.equals(strict) ? null : wider,
        meant.hintsWithoutEvents());
  }

  private static Token widened(Token token) {
    Matcher term = PLAIN_TERM.matcher(token.text());
    return term.matches() ? token.with(term.replaceFirst("$1*$2*")) : token;
  }

  private static String describe(QueryNode node, boolean nested) {
    if (QueryCompiler.excludes(node)) {
      return "not (" + describe(node.getChildren().get(0), false) + ")";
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
    boolean anyText = field.equals(QueryCompiler.ANY_TEXT) || field.equals("*");
    if (text.equals("*")) {
      return anyText ? "any event" : subject(field) + " has a value";
    }
    if (QueryCompiler.isLevel(field) && text.matches("[\\w,|]+\\+")) {
      return "level is one of " + QueryCompiler.levels(text);
    }
    boolean byWords =
        anyText || Field.named(field).filter(named -> !named.matchesWholeValues()).isPresent();
    return subject(field)
        + (byWords ? " has \"" + text + "\" as whole words" : " is \"" + text + "\"");
  }

  private static String subject(String field) {
    return field.equals(QueryCompiler.ANY_TEXT)
        ? "any text"
        : Field.named(field).map(Field::label).orElse("the field " + Field.customKey(field));
  }
}
