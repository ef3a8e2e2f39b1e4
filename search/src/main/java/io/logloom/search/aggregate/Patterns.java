package io.logloom.search.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.logloom.client.api.SearchApi.Example;
import io.logloom.client.api.SearchApi.MessagePattern;
import io.logloom.client.api.SearchApi.PatternList;
import io.logloom.core.column.ByteSink;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.search.query.Condition;
import io.logloom.search.query.TimeBounds;
import io.logloom.search.scan.Aggregator;
import io.logloom.search.scan.BatchSink;
import io.logloom.store.index.Rollup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Counts messages by pattern. Events before the window only tell which patterns are not new. */
public final class Patterns implements Aggregator<Patterns> {
  private static final int MAX_EXAMPLE_LENGTH = 500;

  /** Gives a sink those of the counted events that meet a condition, a second time. */
  public interface Rescan {
    void scan(Condition condition, BatchSink sink) throws IOException;
  }

  /** What finds a pattern's first event again. A rollup has no event to show. */
  private record First(long time, String template) {}

  private static final class Group {
    final Occurrences occurrences = new Occurrences();
    boolean seenBefore;
    String firstTemplate = "";

    Group plus(Group other) {
      firstTemplate =
          other.occurrences.first < occurrences.first ? other.firstTemplate : firstTemplate;
      occurrences.add(other.occurrences);
      seenBefore |= other.seenBefore;
      return this;
    }

    First first() {
      return new First(occurrences.first, firstTemplate);
    }
  }

  private final long windowStart;
  private final Template template = new Template();
  private final TemplateGroups<Group> groups = new TemplateGroups<>(Group::new, Group::plus);

  /** With {@link Long#MIN_VALUE}, nothing is new. */
  public Patterns(long windowStart) {
    this.windowStart = windowStart;
  }

  @Override
  public Patterns empty() {
    return new Patterns(windowStart);
  }

  @Override
  public void merge(Patterns partial) {
    groups.merge(partial.groups);
  }

  @Override
  public Set<Part> needs() {
    return Set.of(Part.TIME, Part.MESSAGE, Part.LEVEL);
  }

  @Override
  public boolean takesRollup(Set<Part> parts, TimeBounds times) {
    return parts.contains(Part.TEMPLATE)
        && (times.first() >= windowStart || times.last() < windowStart);
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    Rollup events = Rollup.of(batch);
    for (int row : rows) {
      count(template.of(batch.message, row), events, row);
    }
  }

  @Override
  public void add(Rollup rollup, int[] rows) {
    for (int row : rows) {
      count(template.of(rollup.templates(), rollup.batch().template.get(row)), rollup, row);
    }
  }

  /** Call once. A pattern whose first event is not found again is left out, with a notice. */
  public PatternList result(int limit, boolean onlyNew, Rescan events) throws IOException {
    Map<String, Group> all = groups.patterns(UnaryOperator.identity());
    List<Map.Entry<String, Group>> listed =
        all.entrySet().stream()
            .filter(entry -> entry.getValue().occurrences.count > 0)
            .filter(entry -> !onlyNew || isNew(entry.getValue()))
            .sorted(Comparator.comparingLong(entry -> -entry.getValue().occurrences.count))
            .limit(limit)
            .toList();
    Map<First, Example> examples =
        examplesOf(listed.stream().map(entry -> entry.getValue().first()).collect(toSet()), events);
    List<MessagePattern> found = new ArrayList<>();
    for (var entry : listed) {
      Example example = examples.get(entry.getValue().first());
      if (example != null) {
        found.add(describe(entry.getKey(), entry.getValue(), example));
      }
    }
    long total = all.values().stream().mapToLong(group -> group.occurrences.count).sum();
    String missing =
        "%d of the patterns are missing, because their first events could not be read"
            .formatted(listed.size() - found.size());
    return new PatternList(
        total, found, found.size() < listed.size() ? List.of(missing) : List.of(), null);
  }

  private void count(ByteSink text, Rollup rollup, int row) {
    Group group = groups.groupOf(text);
    if (rollup.firstTime(row) < windowStart) {
      group.seenBefore = true;
      return;
    }
    if (rollup.firstTime(row) < group.occurrences.first) {
      group.firstTemplate = textOf(text);
    }
    group.occurrences.add(rollup, row);
  }

  private Map<First, Example> examplesOf(Set<First> wanted, Rescan events) throws IOException {
    Map<First, Example> examples = new HashMap<>();
    if (!wanted.isEmpty()) {
      events.scan(
          Condition.loggedAt(wanted.stream().mapToLong(First::time).sorted().toArray()),
          (batch, rows) -> {
            for (int row : rows) {
              First first = new First(batch.timeOf(row), textOf(template.of(batch.message, row)));
              if (wanted.contains(first)) {
                examples.computeIfAbsent(first, absent -> exampleOf(batch, row));
              }
            }
          });
    }
    return examples;
  }

  private static String textOf(ByteSink template) {
    return new String(template.array(), 0, template.size(), UTF_8);
  }

  private boolean isNew(Group group) {
    return windowStart != Long.MIN_VALUE && !group.seenBefore;
  }

  static Example exampleOf(EventBatch batch, int row) {
    String message = batch.message.get(row);
    int end =
        message.offsetByCodePoints(
            0, Math.min(message.codePointCount(0, message.length()), MAX_EXAMPLE_LENGTH));
    return new Example(
        batch.eventId(row).toString(),
        batch.originOf(row).stream().toString(),
        message.substring(0, end));
  }

  private MessagePattern describe(String pattern, Group group, Example example) {
    return new MessagePattern(
        pattern,
        group.occurrences.count,
        Level.values()[group.occurrences.worstLevel].name(),
        isNew(group),
        IsoTimeWriter.format(group.occurrences.first),
        IsoTimeWriter.format(group.occurrences.last),
        TemplateGroups.queryFor(pattern),
        example);
  }
}
