package io.logloom.search.query;

import static java.util.Comparator.comparingInt;

import io.logloom.client.api.Hint;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A query as people type and paste it, put into Lucene's syntax. Where it could have meant
 * something else, a hint says how it was read and gives the other reading.
 */
public final class QueryNormalizer {
  private static final int MAX_LENGTH = 4_096;
  private static final int MAX_PARENTHESES = 200;
  private static final int MAX_HINTS = 3;

  private static final String NEGATIVE_NUMBER = "-\\d+(\\.\\d+)?([.,;]|:.*)?";
  private static final String SIGN = "[-+!]";
  private static final String JVM_OPTION = "-(X(m[xsn]|ss)\\d.*|XX:.+|D[\\w.-]+=.*)";

  private static final Pattern NEGATIVE_VALUE =
      Pattern.compile("^([^\"/\\[{]+[:=<>]\\s*)(?=-\\d[^\"/\\[{]*$)");

  private static final Pattern COLON_BEFORE_COMPARISON =
      Pattern.compile("^([-+!]?(?:(?i:level)(?=\\s*:\\s*[<>])|[\\w.]+(?=:[<>])))\\s*:\\s*");

  private final String typed;
  private final List<Token> replacements = new ArrayList<>();
  private final List<Hint> hints = new ArrayList<>();

  private QueryNormalizer(String typed, boolean hasWordOperators) {
    if (typed.length() > MAX_LENGTH
        || typed.chars().filter(character -> character == '(').count() > MAX_PARENTHESES) {
      throw new IllegalArgumentException(
          "a query can have %d characters and %d parentheses at most"
              .formatted(MAX_LENGTH, MAX_PARENTHESES));
    }
    this.typed = typed;
    List<Token> all = Token.split(typed);
    List<Token> clauses = all.stream().filter(token -> !token.is(SIGN)).toList();
    boolean onlyExcludes = clauses.stream().allMatch(token -> token.text().startsWith("-"));
    List<Token> read = new ArrayList<>();
    for (Token token : all) {
      Token before = Token.at(clauses, read.size() - 1);
      Token strict;
      if (token.is(SIGN)) {
        strict = readSign(token, before, Token.at(clauses, read.size()));
      } else {
        strict = readClause(token, before, onlyExcludes);
        read.add(strict);
      }
      if (!strict.equals(token)) {
        replacements.add(strict);
      }
    }
    WordOperators words = new WordOperators(typed, read);
    if (hasWordOperators) {
      replacements.addAll(words.operators());
      hints.addAll(words.hints());
    } else if (!words.operators().isEmpty()) {
      hint("'and', 'or' and 'not' are words in a rule, unless in upper case", words.operators());
    }
    replacements.sort(comparingInt(Token::start));
  }

  /** Throws {@link IllegalArgumentException} if it is too long. */
  public static QueryNormalizer ofSearch(String typed) {
    return new QueryNormalizer(typed, true);
  }

  /** An alert's operators are Solr's, which are in upper case. */
  public static QueryNormalizer ofRule(String typed) {
    return new QueryNormalizer(typed, false);
  }

  /** In Lucene's syntax. Read again, it stays as it is. */
  public String strict() {
    return Token.replace(typed, replacements);
  }

  public List<Hint> hints() {
    return hints.stream().limit(MAX_HINTS).toList();
  }

  /**
   * Those, and one for each field that is close to a standard one, whether or not events have it.
   */
  public List<Hint> hintsWithoutEvents() {
    return Stream.concat(hints().stream(), FieldNames.inDoubt(this, false).hints(Set.of()).stream())
        .toList();
  }

  String typed() {
    return typed;
  }

  /** The index in the typed text of one in the strict text. */
  int typedIndex(int strictIndex) {
    int index = strictIndex;
    for (Token token : replacements) {
      if (index >= token.start() + token.text().length()) {
        index += token.end() - token.start() - token.text().length();
      } else if (index >= token.start()) {
        return Math.min(index, token.end() - 1);
      }
    }
    return index;
  }

  /** Beside a clause it is left out. By itself it is all that there is to look for. */
  private Token readSign(Token sign, Token before, Token after) {
    if (!sign.is("\\+") && !before.is("NOT") && after.startsClause() && !after.is("NOT|[-+!].*")) {
      hint(
          "'%s' before a space was read as punctuation, and excludes nothing"
              .formatted(sign.text()),
          List.of(sign.with("NOT")));
    }
    return sign.with(
        before.endsClause() || after.startsClause() ? "" : Clauses.quoted(sign.text()));
  }

  private Token readClause(Token token, Token before, boolean onlyExcludes) {
    String text = token.text();
    Token asText = token.with(Clauses.quoted(text));
    boolean isNumber = token.is(NEGATIVE_NUMBER);
    if (isNumber || token.is(JVM_OPTION)) {
      if (!before.is("NOT")) {
        hint(
            "'%s' was read as %s, and excludes nothing"
                .formatted(text, isNumber ? "a negative number" : "a JVM's option"),
            List.of(token.with("NOT " + (isNumber ? text.substring(1) : asText.text()))));
      }
      return isNumber ? token.with("\\" + text) : asText;
    } else if (token.is("--.*(?<!\\()")) {
      return asText;
    } else if (token.is("-(\\p{L}{1,2}|\\d[\\w%]*)") || (onlyExcludes && token.is("-[\\w-]+"))) {
      hint("'%s' was read as excluding '%s'".formatted(text, text.substring(1)), List.of(asText));
    }
    String strict = COLON_BEFORE_COMPARISON.matcher(text).replaceFirst("$1");
    strict = NEGATIVE_VALUE.matcher(strict).replaceFirst("$1\\\\");
    // Lucene would take "failed! Retrying" for "failed NOT Retrying".
    return token.with(
        token.is("[\\p{L}\\p{N}][^\"/\\[{\\\\]*")
            ? strict.replaceAll("(?<![\\s:=])!(?![=(])", "\\\\!")
            : strict);
  }

  private void hint(String sentence, List<Token> otherReading) {
    hints.add(new Hint(sentence, Token.replace(typed, otherReading)));
  }
}
