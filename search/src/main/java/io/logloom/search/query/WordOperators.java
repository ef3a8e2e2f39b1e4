package io.logloom.search.query;

import static java.util.stream.Collectors.joining;

import io.logloom.client.api.Hint;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Decides where lower-case {@code and}, {@code or} and {@code not} are operators: next to a field,
 * a phrase or a parenthesis, and between single words. In a sentence they are plain words.
 */
final class WordOperators {
  private static final String CONJUNCTION = "and|or";
  private static final String OPERATOR = CONJUNCTION + "|not";

  /** After one of these, nobody means "not" as an operator. */
  private static final String AUXILIARY =
      "(?i)(.*\\s)?(is|are|was|were|do|does|did|has|have|had|can|could|will|would|shall|should|may|might|must)";

  private final String query;
  private final List<Token> tokens;
  private final List<Token> operators = new ArrayList<>();
  private final List<Hint> hints = new ArrayList<>();

  WordOperators(String query, List<Token> tokens) {
    this.query = query;
    this.tokens = tokens;
    int from = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (!isPlain(at(i))) {
        readRun(from, i);
        from = i + 1;
      }
    }
  }

  /** In order, and in upper case. */
  List<Token> operators() {
    return operators;
  }

  List<Hint> hints() {
    return hints;
  }

  /** A run is plain tokens in a row. */
  private void readRun(int from, int to) {
    boolean hasWordsInARow =
        IntStream.range(from + 1, to).anyMatch(i -> !at(i - 1).is(OPERATOR) && !at(i).is(OPERATOR));
    boolean isSentence =
        hasWordsInARow
            || IntStream.range(from, to).anyMatch(i -> at(i).is("not") && !negates(i, false));
    List<Token> found = new ArrayList<>();
    List<Token> doubtful = new ArrayList<>();
    for (int i = from; i < to; i++) {
      boolean joins = mayJoin(i) && !(isSentence && isPlain(at(i - 1)) && isPlain(at(i + 1)));
      if (joins || negates(i, isSentence)) {
        found.add(at(i));
      } else if (mayJoin(i) || mayNegate(i)) {
        doubtful.add(at(i));
      }
    }
    found.forEach(token -> operators.add(token.with(upper(token))));
    if (!doubtful.isEmpty()) {
      Token run = new Token(at(from).start(), at(to - 1).end(), grouped(from, to, doubtful));
      hint(doubtful, "text", List.of(run));
    } else if (!found.isEmpty() && found.size() < to - from) {
      hint(
          found,
          found.size() == 1 ? "an operator" : "operators",
          found.stream().map(token -> token.with(Clauses.quoted(token.text()))).toList());
    }
  }

  private boolean mayJoin(int i) {
    return at(i).is(CONJUNCTION)
        && at(i - 1).endsClause()
        && at(i + 1).startsClause()
        && !at(i - 1).is(OPERATOR)
        && !at(i + 1).is(CONJUNCTION);
  }

  private boolean mayNegate(int i) {
    Token next = at(i + 1);
    return at(i).is("not")
        && !at(i - 1).is("NOT|not")
        && !at(i - 1).is(AUXILIARY)
        && next.startsClause()
        && !next.is("NOT|" + OPERATOR)
        && !next.is("(?s)[-+!].*");
  }

  /** "not found" and "timeout or not found" are text, but "timeout and not refused" is not. */
  private boolean negates(int i, boolean inSentence) {
    return mayNegate(i) && (!isPlain(at(i + 1)) || (!inSentence && at(i - 1).is("and|AND")));
  }

  /** A space binds looser than an operator, so the words between operators get parentheses. */
  private String grouped(int from, int to, List<Token> wanted) {
    List<String> parts = new ArrayList<>();
    List<String> words = new ArrayList<>();
    boolean hasOr = wanted.stream().anyMatch(token -> token.is("or"));
    for (int i = from; i <= to; i++) {
      boolean divides = i < to && mayJoin(i);
      if (i < to && !divides) {
        words.add(!hasOr && wanted.contains(at(i)) ? upper(at(i)) : at(i).text());
        continue;
      }
      String text = String.join(" ", words);
      parts.add(hasOr && words.size() > 1 ? "(" + text + ")" : text);
      parts.add(divides ? upper(at(i)) : "");
      words.clear();
    }
    return String.join(" ", parts).strip();
  }

  private void hint(List<Token> words, String reading, List<Token> otherReading) {
    String named =
        words.stream().map(token -> "'" + token.text() + "'").distinct().collect(joining(", "));
    hints.add(
        new Hint(
            "%s %s read as %s".formatted(named, words.size() == 1 ? "was" : "were", reading),
            Token.replace(query, otherReading)));
  }

  /** What a pasted message is made of. That includes "IOException: Broken". */
  private static boolean isPlain(Token token) {
    if (!token.startsClause() || !token.endsClause()) {
      return false;
    }
    String text = token.text();
    return token.is("[^-+!\"/\\[{:=<>][^\"/\\[{:=<>]*")
        || (token.is("[\\w.$]+: [^\"/\\[{:=<>]+")
            && !FieldNames.isStandard(text.substring(0, text.indexOf(':'))));
  }

  private Token at(int index) {
    return Token.at(tokens, index);
  }

  private static String upper(Token token) {
    return token.text().toUpperCase(Locale.ROOT);
  }
}
