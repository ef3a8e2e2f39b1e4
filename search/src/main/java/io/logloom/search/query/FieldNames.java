package io.logloom.search.query;

import com.google.common.collect.ImmutableList;
import io.logloom.client.api.Hint;
import io.logloom.core.redact.ValueKey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.queryparser.flexible.core.nodes.FieldableNode;
import org.apache.lucene.queryparser.flexible.core.nodes.OrQueryNode;
import org.apache.lucene.queryparser.flexible.core.nodes.QueryNode;

/** The field names in a query that are not standard. Each is an event's own field, or a typo. */
public final class FieldNames {
  private static final int MAX_NAMES = 10;
  private static final ImmutableList<String> STANDARD =
      Stream.concat(Field.names(), Stream.of("timestamp", "received", QueryCompiler.ANY_TEXT))
          .collect(ImmutableList.toImmutableList());

  private final String query;
  private final Set<String> names = new LinkedHashSet<>();

  private FieldNames(String query) {
    this.query = query;
  }

  /** A hit shows that the fields exist which it had to have, so those are left out. */
  public static FieldNames inDoubt(QueryNormalizer query, boolean hasHits) {
    FieldNames fields = new FieldNames(query.typed());
    if (!query.typed().isBlank()) {
      fields.collect(QueryCompiler.syntaxOf(query), hasHits);
    }
    return fields;
  }

  static boolean isStandard(String name) {
    return Field.named(name).isPresent()
        || QueryCompiler.isTime(name)
        || name.equals(QueryCompiler.ANY_TEXT)
        || name.equals(ValueKey.FIELD);
  }

  /** Whether each of them is among these keys of events' own fields. */
  public boolean areAmong(Set<String> keys) {
    return names.stream().map(Field::customKey).allMatch(keys::contains);
  }

  /** For each that is not among these keys, and may be a slip or pasted text. */
  public List<Hint> hints(Set<String> keys) {
    List<Hint> hints = new ArrayList<>();
    for (String name : names) {
      String key = Field.customKey(name);
      Stream<String> known =
          Stream.concat(key.equals(name) ? STANDARD.stream() : Stream.empty(), keys.stream());
      Predicate<String> shortened = other -> key.length() > 2 && other.startsWith(key);
      if (!keys.contains(key)) {
        Spelling.nearest(key, known.filter(Spelling.closeTo(key).or(shortened)))
            .map(near -> keys.contains(near) ? Clauses.escaped(Clauses.nameOf(near)) : near)
            .map(meant -> hint(name, meant))
            .or(() -> asText(name))
            .ifPresent(hints::add);
      }
    }
    return hints;
  }

  private Hint hint(String name, String meant) {
    Pattern use = Pattern.compile("^([-+!]?)" + Pattern.quote(name) + "(?=\\s*[:=<>])");
    List<Token> corrected =
        Token.split(query).stream()
            .map(
                token ->
                    token.with(
                        use.matcher(token.text())
                            .replaceFirst("$1" + Matcher.quoteReplacement(meant))))
            .toList();
    return new Hint(
        "'%s' was read as an event's own field; did you mean '%s'?".formatted(name, meant),
        Token.replace(query, corrected));
  }

  /** Messages are full of {@code user=etl}, which Lucene takes for a field. */
  private Optional<Hint> asText(String name) {
    return Token.split(query).stream()
        .filter(token -> token.text().startsWith(name + "=") && token.endsClause())
        .findFirst()
        .map(
            token ->
                new Hint(
                    "'%s' was read as a field and its value".formatted(token.text()),
                    Token.replace(query, List.of(token.with(Clauses.quoted(token.text()))))));
  }

  private void collect(QueryNode node, boolean proven) {
    if (node instanceof FieldableNode clause) {
      String name = clause.getField().toString();
      boolean isName = name.matches("\\p{L}[\\p{L}\\p{N}_.-]{0,99}");
      if (isName && !proven && !isStandard(name) && names.size() < MAX_NAMES) {
        names.add(name);
      }
    } else if (!node.isLeaf()) {
      boolean optional = node instanceof OrQueryNode || QueryCompiler.excludes(node);
      node.getChildren().forEach(child -> collect(child, proven && !optional));
    }
  }
}
