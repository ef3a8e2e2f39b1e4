package io.logloom.search.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import io.logloom.client.api.SearchApi.Example;
import io.logloom.client.api.SearchApi.MessagePattern;
import io.logloom.client.api.SearchApi.PatternList;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.search.query.Clauses;
import io.logloom.search.query.Field;
import io.logloom.search.scan.BatchSink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Groups messages by their {@link Template}s, and joins templates that differ in one word, such as
 * a user's name. Events before the window only tell which patterns are not new.
 */
public final class Patterns implements BatchSink {
  /** Beyond this many templates, further ones are cut short; beyond twice as many, masked whole. */
  private static final int MAX_TEMPLATES = 10_000;

  private static final int SHORT_TOKENS = 6;
  private static final int MAX_EXAMPLE_LENGTH = 500;

  /** A word that takes this many forms in the same place is a value. */
  private static final int MIN_VARIANTS = 5;

  /** Templates with fewer words than this have too little in common to be joined. */
  private static final int MIN_WORDS = 3;

  private static final Pattern TOKEN =
      Pattern.compile("[^" + Template.DELIMITERS.replaceAll("[\\[\\]]", "\\\\$0") + "]+");

  private static final class Group {
    final Occurrences occurrences = new Occurrences();
    boolean seenBefore;
    @Nullable Example example;

    Group plus(Group other) {
      occurrences.add(other.occurrences);
      seenBefore |= other.seenBefore;
      example = example != null ? example : other.example;
      return this;
    }
  }

  private final long windowStart;
  private final Template template = new Template();
  private final TextDictionary templates = new TextDictionary();
  private final List<Group> groups = new ArrayList<>();

  /** With {@link Long#MIN_VALUE}, nothing is new. */
  public Patterns(long windowStart) {
    this.windowStart = windowStart;
  }

  @Override
  public Set<Part> needs() {
    return Sets.union(Part.ID, Set.of(Part.MESSAGE, Part.LEVEL));
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    for (int row : rows) {
      Group group = groupOf(template.of(batch.message, row));
      if (batch.timeOf(row) < windowStart) {
        group.seenBefore = true;
        continue;
      }
      group.occurrences.add(batch, row);
      if (group.example == null) {
        String message = batch.message.get(row);
        int end =
            message.offsetByCodePoints(
                0, Math.min(message.codePointCount(0, message.length()), MAX_EXAMPLE_LENGTH));
        group.example =
            new Example(
                batch.eventId(row).toString(),
                batch.originOf(row).stream().toString(),
                message.substring(0, end));
      }
    }
  }

  /** Call once. */
  public PatternList result(int limit, boolean onlyNew) {
    Map<String, Group> all = new TreeMap<>();
    for (int id = 0; id < groups.size(); id++) {
      all.put(templates.texts().get(id), groups.get(id));
    }
    List<MessagePattern> found =
        join(join(all)).entrySet().stream()
            .filter(entry -> entry.getValue().occurrences.count > 0)
            .map(entry -> describe(entry.getKey(), entry.getValue()))
            .sorted(Comparator.comparingLong(MessagePattern::count).reversed())
            .toList();
    return new PatternList(
        found.stream().mapToLong(MessagePattern::count).sum(),
        found.stream().filter(pattern -> pattern.isNew() || !onlyNew).limit(limit).toList(),
        List.of(),
        null);
  }

  private Group groupOf(ByteSink text) {
    int id = templates.find(text.array(), 0, text.size());
    if (id < 0 && groups.size() < MAX_TEMPLATES) {
      id = templates.idOf(text.array(), 0, text.size());
    } else if (id < 0) {
      byte[] cut = shortened(new String(text.array(), 0, text.size(), UTF_8)).getBytes(UTF_8);
      boolean fits = groups.size() < 2 * MAX_TEMPLATES || templates.find(cut, 0, cut.length) >= 0;
      id = fits ? templates.idOf(cut, 0, cut.length) : templates.idOf(Template.MASK);
    }
    while (groups.size() <= id) {
      groups.add(new Group());
    }
    return groups.get(id);
  }

  private static String shortened(String template) {
    List<Integer> starts =
        TOKEN.matcher(template).results().limit(SHORT_TOKENS).map(MatchResult::start).toList();
    return template.substring(0, starts.isEmpty() ? 0 : starts.get(starts.size() / 2))
        + Template.MASK;
  }

  /** Masks, in each template, the word that has the most variants, if it has enough. */
  private static Map<String, Group> join(Map<String, Group> groups) {
    // Hashes, since the forms of 20,000 long templates would take hundreds of megabytes.
    Multiset<Long> variants = HashMultiset.create();
    groups
        .keySet()
        .forEach(template -> wider(template).forEach(form -> variants.add(hashOf(form))));
    Map<String, Group> joined = new TreeMap<>();
    groups.forEach(
        (template, group) ->
            joined.merge(
                wider(template).stream()
                    .filter(form -> variants.count(hashOf(form)) >= MIN_VARIANTS)
                    .max(comparingInt(form -> variants.count(hashOf(form))))
                    .orElse(template),
                group,
                Group::plus));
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

  private MessagePattern describe(String pattern, Group group) {
    String query =
        Splitter.on(Template.MASK)
            .trimResults(CharMatcher.anyOf(Template.DELIMITERS + ":."))
            .omitEmptyStrings()
            .splitToStream(pattern)
            .distinct()
            .map(literal -> Clauses.containing(Field.MESSAGE.label(), literal))
            .collect(joining(" "));
    return new MessagePattern(
        pattern,
        group.occurrences.count,
        Level.values()[group.occurrences.worstLevel].name(),
        windowStart != Long.MIN_VALUE && !group.seenBefore,
        IsoTimeWriter.format(group.occurrences.first),
        IsoTimeWriter.format(group.occurrences.last),
        query.isEmpty() ? "*" : query,
        requireNonNull(group.example));
  }
}
