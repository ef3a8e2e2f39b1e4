package io.logloom.search.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.search.query.Clauses;
import io.logloom.search.query.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Keeps a group for each {@link Template}, in bounded memory. In the end it joins templates that
 * differ in one word, such as a user's name, to <em>patterns</em>.
 */
final class TemplateGroups<G> {
  /** Beyond this many templates, further ones are cut short; beyond twice as many, masked whole. */
  private static final int MAX_TEMPLATES = 10_000;

  private static final int SHORT_TOKENS = 6;

  /** A word that takes this many forms in the same place is a value. */
  private static final int MIN_VARIANTS = 5;

  /** Templates with fewer words than this have too little in common to be joined. */
  private static final int MIN_WORDS = 3;

  private static final Pattern TOKEN =
      Pattern.compile("[^" + Template.DELIMITERS.replaceAll("[\\[\\]]", "\\\\$0") + "]+");

  private final Supplier<G> empty;
  private final BinaryOperator<G> plus;
  private final TextDictionary templates = new TextDictionary();
  private final List<G> groups = new ArrayList<>();

  TemplateGroups(Supplier<G> empty, BinaryOperator<G> plus) {
    this.empty = empty;
    this.plus = plus;
  }

  G groupOf(ByteSink text) {
    return groups.get(idOf(text));
  }

  private int idOf(ByteSink text) {
    int id = templates.find(text.array(), 0, text.size());
    if (id < 0 && groups.size() < MAX_TEMPLATES) {
      id = templates.idOf(text.array(), 0, text.size());
    } else if (id < 0) {
      byte[] cut = shortened(new String(text.array(), 0, text.size(), UTF_8)).getBytes(UTF_8);
      boolean fits = groups.size() < 2 * MAX_TEMPLATES || templates.find(cut, 0, cut.length) >= 0;
      id = fits ? templates.idOf(cut, 0, cut.length) : templates.idOf(Template.MASK);
    }
    while (groups.size() <= id) {
      groups.add(empty.get());
    }
    return id;
  }

  /** Adds another's groups, which are then used up. */
  void merge(TemplateGroups<G> partial) {
    TextColumn texts = partial.templates.texts();
    ByteSink text = new ByteSink();
    for (int id = 0; id < partial.groups.size(); id++) {
      text.resize(0);
      text.write(texts.array(), texts.start(id), texts.length(id));
      int own = idOf(text);
      groups.set(own, plus.apply(groups.get(own), partial.groups.get(id)));
    }
  }

  /** Whether there were so many templates that some were cut short. */
  boolean isFull() {
    return groups.size() > MAX_TEMPLATES;
  }

  /** The groups by pattern. {@code masking} may mask more in each template. Call once. */
  Map<String, G> patterns(UnaryOperator<String> masking) {
    Map<String, G> all = new TreeMap<>();
    for (int id = 0; id < groups.size(); id++) {
      all.merge(masking.apply(templates.texts().get(id)), groups.get(id), plus);
    }
    return join(join(all));
  }

  /** Finds a pattern's messages, and perhaps others. */
  static String queryFor(String pattern) {
    String query =
        Splitter.on(Template.MASK)
            .trimResults(CharMatcher.anyOf(Template.DELIMITERS + ":."))
            .omitEmptyStrings()
            .splitToStream(pattern)
            .distinct()
            .map(literal -> Clauses.containing(Field.MESSAGE.label(), literal))
            .collect(joining(" "));
    return query.isEmpty() ? "*" : query;
  }

  private static String shortened(String template) {
    List<Integer> starts =
        TOKEN.matcher(template).results().limit(SHORT_TOKENS).map(MatchResult::start).toList();
    return template.substring(0, starts.isEmpty() ? 0 : starts.get(starts.size() / 2))
        + Template.MASK;
  }

  /** Masks, in each template, the word that has the most variants, if it has enough. */
  private Map<String, G> join(Map<String, G> byTemplate) {
    // Hashes, since the forms of 20,000 long templates would take hundreds of megabytes.
    Multiset<Long> variants = HashMultiset.create();
    byTemplate
        .keySet()
        .forEach(template -> wider(template).forEach(form -> variants.add(hashOf(form))));
    Map<String, G> joined = new TreeMap<>();
    byTemplate.forEach(
        (template, group) ->
            joined.merge(
                wider(template).stream()
                    .filter(form -> variants.count(hashOf(form)) >= MIN_VARIANTS)
                    .max(comparingInt(form -> variants.count(hashOf(form))))
                    .orElse(template),
                group,
                plus));
    return joined;
  }

  /**
   * The template with each token masked in turn. The first stays, as it mostly says what happened.
   */
  private static List<String> wider(String template) {
    List<MatchResult> tokens = TOKEN.matcher(template).results().toList();
    if (tokens.stream().filter(token -> !token.group().startsWith(Template.MASK)).count()
        < MIN_WORDS) {
      return List.of();
    }
    return tokens.stream()
        .skip(1)
        .map(
            token ->
                template.substring(0, token.start())
                    + Template.MASK
                    + template.substring(token.end()))
        .distinct()
        .toList();
  }

  private static long hashOf(String form) {
    return Hashing.farmHashFingerprint64().hashString(form, UTF_8).asLong();
  }
}
