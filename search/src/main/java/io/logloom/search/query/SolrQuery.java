package io.logloom.search.query;

import static java.util.stream.Collectors.joining;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.AND;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.CARAT;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.EOF;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.LPAREN;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.MINUS;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.NOT;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.OR;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.PLUS;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.RANGEEX_START;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.RANGEIN_START;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.RPAREN;
import static org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParserConstants.TILDE;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.queryparser.charstream.FastCharStream;
import org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParser;
import org.jspecify.annotations.Nullable;

/**
 * A query that was written for Solr, put into the words that {@link QueryCompiler} reads.
 *
 * <p>Clauses side by side are alternatives. Solr's operators have no precedence, so they are read
 * as their authors mean them: {@code a AND b OR c} is {@code a AND (b OR c)}, but an {@code OR}
 * with an {@code AND} on both sides divides the query.
 *
 * @param search all of it but the time range, with parentheses wherever they matter
 * @param range bounds the whole query, wherever in it it was written
 */
public record SolrQuery(String search, @Nullable TimeRange range) {
  /** Throws {@link IllegalArgumentException} with what is wrong. */
  public static SolrQuery parse(String query) {
    QueryNormalizer meant = QueryNormalizer.ofRule(query);
    // What follows relies on the syntax being right.
    QueryCompiler.parse(meant, Instant.now());
    Reading reading = new Reading(meant.strict());
    String search = reading.sequence(false);
    return new SolrQuery(search.isEmpty() ? "*" : search, reading.range);
  }

  /** What stands before a clause, weakest first. */
  private enum Link {
    SPACE,
    AND,
    OR
  }

  private record Item(Link link, boolean required, boolean negated, String text) {
    Item after(Link other) {
      return new Item(other, required, negated, text);
    }

    String signed() {
      return negated ? "NOT " + text : text;
    }
  }

  /** Walks Lucene's tokens, since its syntax tree has lost the order of the operators. */
  private static final class Reading {
    private final StandardSyntaxParser tokens;
    private @Nullable TimeRange range;

    Reading(String query) {
      tokens = new StandardSyntaxParser(new FastCharStream(new StringReader(query)));
    }

    /** Reads up to the end of a group. Empty if there is only the time range in it. */
    String sequence(boolean inNegation) {
      List<Item> items = new ArrayList<>();
      Link link = Link.SPACE;
      while (!nextIs(EOF) && !nextIs(RPAREN)) {
        Link written = skip(AND) ? Link.AND : skip(OR) ? Link.OR : Link.SPACE;
        link = written.compareTo(link) > 0 ? written : link;
        boolean required = skip(PLUS);
        boolean negated = skip(MINUS) || skip(NOT);
        String text = clause(inNegation || negated);
        if (!text.isEmpty()) {
          items.add(new Item(items.isEmpty() ? Link.SPACE : link, required, negated, text));
          link = Link.SPACE;
        }
      }
      List<String> alternatives = new ArrayList<>();
      int start = 0;
      for (int i = 1; i + 1 < items.size(); i++) {
        if (items.get(i).link() == Link.OR
            && items.get(i - 1).link() == Link.AND
            && items.get(i + 1).link() == Link.AND) {
          alternatives.add(conjunction(items.subList(start, i)));
          items.set(i, items.get(i).after(Link.SPACE));
          start = i;
        }
      }
      alternatives.add(conjunction(items.subList(start, items.size())));
      return alternatives.size() == 1
          ? alternatives.get(0)
          : alternatives.stream().collect(joining(") OR (", "(", ")"));
    }

    private static String conjunction(List<Item> items) {
      List<List<Item>> parts = new ArrayList<>();
      List<Item> alternatives = new ArrayList<>();
      boolean anyRequired = items.stream().anyMatch(Item::required);
      for (int i = 0; i < items.size(); i++) {
        Item item = items.get(i);
        Link following = i + 1 < items.size() ? items.get(i + 1).link() : Link.SPACE;
        if (item.link() == Link.AND) {
          alternatives = new ArrayList<>();
        }
        boolean inAnd = item.link() == Link.AND || following == Link.AND;
        if (item.required() || (item.negated() && item.link() != Link.OR && following != Link.OR)) {
          parts.add(List.of(item));
        } else if (!anyRequired || inAnd || item.link() == Link.OR || following == Link.OR) {
          // Any other would be optional beside a +clause, and matter only to Solr's ranking.
          if (alternatives.isEmpty()) {
            parts.add(alternatives);
          }
          alternatives.add(item);
        }
      }
      return parts.stream().map(part -> either(part, parts.size() > 1)).collect(joining(" AND "));
    }

    private static String either(List<Item> items, boolean amongOthers) {
      String text = items.stream().map(Item::signed).collect(joining(" OR "));
      return amongOthers && items.size() > 1 ? "(" + text + ")" : text;
    }

    private String clause(boolean negated) {
      String field = "";
      String prefix = "";
      if (!nextIs(LPAREN) && tokens.getToken(2).image.matches("[:=]|[<>]=?")) {
        field = take();
        prefix = field + take();
      }
      List<String> parts = new ArrayList<>();
      if (nextIs(RANGEIN_START) || nextIs(RANGEEX_START)) {
        parts.addAll(List.of(take(), take(), take(), take(), take()));
      } else if (skip(LPAREN)) {
        String inner = sequence(negated);
        take();
        parts.add(inner.isEmpty() ? "" : "(" + inner + ")");
      } else {
        parts.add(take());
      }
      // A boost only ranks, and a phrase's slop is not supported.
      while (skip(CARAT) || skip(TILDE)) {
        take();
      }
      if (field.matches("(?i)timestamp|received")) {
        setRange(field, parts, negated);
        return "";
      }
      return parts.size() == 1
          ? prefix + Iterables.getOnlyElement(parts)
          : prefix + parts.get(0) + parts.get(1) + " TO " + parts.get(3) + parts.get(4);
    }

    private void setRange(String field, List<String> parts, boolean negated) {
      if (parts.size() == 1 || negated || !field.equalsIgnoreCase("timestamp")) {
        throw new IllegalArgumentException(
            "a rule's time must be a plain range, such as timestamp:[NOW-10MINUTES TO NOW]");
      }
      CharMatcher quotes = CharMatcher.is('"');
      TimeRange found =
          new TimeRange(
              parts.get(0),
              quotes.trimFrom(parts.get(1)),
              quotes.trimFrom(parts.get(3)),
              parts.get(4));
      if (range != null && !range.toString().equals(found.toString())) {
        throw new IllegalArgumentException(
            "a rule has one time range, and this has %s and %s; make two rules of it"
                .formatted(range, found));
      }
      range = found;
    }

    private boolean nextIs(int kind) {
      return tokens.getToken(1).kind == kind;
    }

    private boolean skip(int kind) {
      boolean found = nextIs(kind);
      if (found) {
        take();
      }
      return found;
    }

    private String take() {
      return tokens.getNextToken().image;
    }
  }
}
