package io.logloom.search.query;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.logloom.core.redact.ValueKey;
import io.logloom.parsers.LevelNames;
import io.logloom.record.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.lucene.queryparser.flexible.core.QueryNodeParseException;
import org.apache.lucene.queryparser.flexible.core.nodes.BooleanQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.BoostQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.FieldQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.FuzzyQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.GroupQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.ModifierQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.OrQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.QueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.QuotedFieldQueryNode;
import org.apache.lucene.queryparser.flexible.core.util.UnescapedCharSequence;
import org.apache.lucene.queryparser.flexible.standard.nodes.RegexpQueryNode;
import org.apache.lucene.queryparser.flexible.standard.nodes.TermRangeQueryNode;
import org.apache.lucene.queryparser.flexible.standard.parser.StandardSyntaxParser;
import org.jspecify.annotations.Nullable;

/** Compiles the text of a query to a {@link Condition}. */
public final class QueryCompiler {
  /** What a bare term searches. Pulse has the same name for it. */
  static final String ANY_TEXT = "text";

  private final Instant now;

  private QueryCompiler(Instant now) {
    this.now = now;
  }

  /** Throws {@link IllegalArgumentException} with what is wrong, where, and what to do. */
  public static Condition parse(String query, Instant now) {
    return parse(QueryNormalizer.ofSearch(query), now);
  }

  public static Condition parse(QueryNormalizer query, Instant now) {
    return query.typed().isBlank()
        ? Condition.ALWAYS
        : new QueryCompiler(now).translate(syntaxOf(query));
  }

  static QueryNode syntaxOf(QueryNormalizer query) {
    StandardSyntaxParser parser = new StandardSyntaxParser();
    try {
      return parser.parse(query.strict(), ANY_TEXT);
    } catch (QueryNodeParseException e) {
      // The last token that made sense.
      int column = 1 + query.typedIndex(Math.max(0, parser.token.endColumn - 1));
      throw new BadQueryException(
          "the query cannot be read near character "
              + column
              + ". Close each quote, bracket and /expression/, and put text with punctuation in double quotes",
          column - 1,
          e);
    }
  }

  /** A level by its name or another library's name for it, in any case. */
  public static Level level(String text) {
    return Optional.ofNullable(LevelNames.named(text))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected one of %s, got '%s'"
                        .formatted(Arrays.toString(Level.values()), text)));
  }

  static boolean excludes(QueryNode node) {
    return node instanceof ModifierQueryNode modified
        && modified.getModifier() == ModifierQueryNode.Modifier.MOD_NOT;
  }

  private Condition translate(QueryNode node) {
    if (node instanceof OrQueryNode) {
      return Condition.anyOf(translateChildren(node));
    } else if (excludes(node)) {
      return Condition.not(translate(node.getChildren().get(0)));
    } else if (node instanceof BooleanQueryNode
        || node instanceof GroupQueryNode
        || node instanceof ModifierQueryNode
        || node instanceof BoostQueryNode) {
      return Condition.allOf(translateChildren(node));
    } else if (node instanceof TermRangeQueryNode range) {
      return range(
          range.getField().toString(),
          new Interval(
              endOf(range.getLowerBound()),
              range.isLowerInclusive(),
              endOf(range.getUpperBound()),
              range.isUpperInclusive()));
    } else if (node instanceof RegexpQueryNode regex) {
      return on(
          regex.getFieldAsString(),
          wholeValue -> new RegexCondition(regex.getText().toString(), wholeValue));
    } else if (node instanceof FieldQueryNode term && !(node instanceof FuzzyQueryNode)) {
      return term(term);
    }
    throw new IllegalArgumentException(
        "~, @ and fn: are not supported; put text with these in double quotes");
  }

  private List<Condition> translateChildren(QueryNode node) {
    return node.getChildren().stream().map(this::translate).toList();
  }

  private Condition term(FieldQueryNode node) {
    String name = node.getFieldAsString();
    String text = node.getTextAsString();
    IntPredicate wild =
        index ->
            !(node instanceof QuotedFieldQueryNode)
                && !UnescapedCharSequence.wasEscaped(node.getText(), index);
    if (name.equals(ValueKey.FIELD)) {
      return new DigestCondition(ValueKey.parse(text));
    } else if (text.equals("*") && wild.test(0)) {
      return name.equals("*") || name.equals(ANY_TEXT)
          ? Condition.ALWAYS
          : range(name, new Interval(null, true, null, true));
    } else if (isTime(name)) {
      return range(name, new Interval(text, true, text, true));
    } else if (isLevel(name) && !text.matches(".*[*?].*")) {
      return Condition.atLevels(levels(text)::contains);
    }
    Condition inField = on(name, wholeValue -> new TermCondition(text, wild, wholeValue));
    if (name.equals(ANY_TEXT)
        || name.startsWith(Field.CUSTOM_PREFIX)
        || Field.named(name).isPresent()) {
      return inField;
    }
    // It may be pasted text, such as 10.0.0.7:8020 or "IOException: Broken", and no field at all.
    List<Condition> pasted = new ArrayList<>();
    for (String before : List.of(name + ":", name + ": ")) {
      pasted.add(
          Field.anyText(
              new TermCondition(
                  before + text,
                  index -> index >= before.length() && wild.test(index - before.length()),
                  false)));
    }
    Condition lacksField = Condition.not(Field.custom(name, (utf8, offset, length) -> true));
    return Condition.anyOf(
        List.of(inField, Condition.allOf(List.of(lacksField, Condition.anyOf(pasted)))));
  }

  private Condition range(String name, Interval interval) {
    if (isTime(name)) {
      return interval.onTimes(now, name.equalsIgnoreCase("received"));
    }
    return on(name, wholeValue -> isLevel(name) ? interval.onLevels() : interval.onValues());
  }

  /**
   * Reads {@code WARN}, {@code WARN+} for that level and those above it, and {@code WARN,ERROR}.
   */
  static Set<Level> levels(String text) {
    Set<Level> levels = EnumSet.noneOf(Level.class);
    for (String part : Splitter.on(CharMatcher.anyOf(",|")).split(text)) {
      Level least = level(CharMatcher.is('+').trimTrailingFrom(part));
      levels.addAll(EnumSet.range(least, part.endsWith("+") ? Level.FATAL : least));
    }
    return levels;
  }

  /** {@code test} is told whether the field is matched by whole values. */
  private static Condition on(String name, Function<Boolean, ValueTest> test) {
    if (name.equals(ANY_TEXT)) {
      return Field.anyText(test.apply(false));
    } else if (isLevel(name)
        && Arrays.stream(Level.values()).map(Level::name).noneMatch(test.apply(true)::test)) {
      throw new IllegalArgumentException(
          "no level can match; from the least severe they are " + Arrays.toString(Level.values()));
    }
    return Field.named(name)
        .map(field -> field.passes(test.apply(field.matchesWholeValues())))
        .orElseGet(() -> Field.custom(Field.customKey(name), test.apply(true)));
  }

  static boolean isLevel(String name) {
    return name.equalsIgnoreCase("level");
  }

  static boolean isTime(String name) {
    return name.equalsIgnoreCase("timestamp") || name.equalsIgnoreCase("received");
  }

  private static @Nullable String endOf(FieldQueryNode bound) {
    return bound.getTextAsString().equals("*")
            && !UnescapedCharSequence.wasEscaped(bound.getText(), 0)
        ? null
        : bound.getTextAsString();
  }
}
