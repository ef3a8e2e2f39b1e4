package io.logloom.search.aggregate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.logloom.client.api.SearchApi.Example;
import io.logloom.client.api.SearchApi.MessagePattern;
import io.logloom.client.api.SearchApi.PatternList;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Part;
import io.logloom.record.Level;
import io.logloom.search.scan.BatchSink;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Counts messages by pattern. Events before the window only tell which patterns are not new. */
public final class Patterns implements BatchSink {
  private static final int MAX_EXAMPLE_LENGTH = 500;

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
  private final TemplateGroups<Group> groups = new TemplateGroups<>(Group::new, Group::plus);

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
      Group group = groups.groupOf(template.of(batch.message, row));
      if (batch.timeOf(row) < windowStart) {
        group.seenBefore = true;
        continue;
      }
      group.occurrences.add(batch, row);
      if (group.example == null) {
        group.example = exampleOf(batch, row);
      }
    }
  }

  /** Call once. */
  public PatternList result(int limit, boolean onlyNew) {
    List<MessagePattern> found =
        groups.patterns(UnaryOperator.identity()).entrySet().stream()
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

  private MessagePattern describe(String pattern, Group group) {
    return new MessagePattern(
        pattern,
        group.occurrences.count,
        Level.values()[group.occurrences.worstLevel].name(),
        windowStart != Long.MIN_VALUE && !group.seenBefore,
        IsoTimeWriter.format(group.occurrences.first),
        IsoTimeWriter.format(group.occurrences.last),
        TemplateGroups.queryFor(pattern),
        requireNonNull(group.example));
  }
}
