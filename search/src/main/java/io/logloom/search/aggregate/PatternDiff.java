package io.logloom.search.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.logloom.client.api.JobDiff.PatternChange;
import io.logloom.client.api.JobDiff.PatternChanges;
import io.logloom.client.api.SearchApi.Example;
import io.logloom.core.column.ByteSink;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.EventId;
import io.logloom.record.Level;
import io.logloom.search.output.Excerpts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the patterns of two runs of a job, and says which are new, surging or have vanished. */
public final class PatternDiff {
  private static final int MAX_LISTED = 100;
  private static final int SURGE_FACTOR = 3;
  private static final int MIN_SURGE = 10;

  /** Between a message's template and its cause's. No template has a line break. */
  private static final String CAUSE = " \n ";

  /** The parts of a date that have no digit. */
  private static final Pattern DATE_WORDS =
      Pattern.compile(
          "\\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?(?:<\\*> )?"
              + "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +<\\*>");

  /** The three lists, each with the most telling pattern first. */
  public record Result(PatternChanges added, PatternChanges surging, PatternChanges vanished) {}

  /** A pattern's events in one run. */
  private static final class Events {
    final Occurrences occurrences = new Occurrences();
    @Nullable Example first;

    void add(Events more) {
      first = more.occurrences.first < occurrences.first ? more.first : first;
      occurrences.add(more.occurrences);
    }
  }

  private static final class Group {
    final Events job = new Events();
    final Events other = new Events();

    Group plus(Group more) {
      job.add(more.job);
      other.add(more.other);
      return this;
    }
  }

  private final Template template = new Template();
  private final ByteSink withCause = new ByteSink();
  private final TextColumn cause = new TextColumn();

  /** Apart, so that no warning is joined to routine messages, or crowded out by them. */
  private final TemplateGroups<Group> problems = new TemplateGroups<>(Group::new, Group::plus);

  private final TemplateGroups<Group> routine = new TemplateGroups<>(Group::new, Group::plus);

  /** Counts an event of the job, or else of the other run. */
  public void add(EventBatch batch, int row, boolean isOfJob) {
    TemplateGroups<Group> groups = batch.level.get(row) < Level.WARN.ordinal() ? routine : problems;
    Group group = groups.groupOf(templateOf(batch, row));
    Events events = isOfJob ? group.job : group.other;
    if (batch.timeOf(row) < events.occurrences.first) {
      events.first = Patterns.exampleOf(batch, row);
    }
    events.occurrences.add(batch, row);
  }

  /** The same "Task failed" is another pattern if it has another cause. */
  private ByteSink templateOf(EventBatch batch, int row) {
    ByteSink message = template.of(batch.message, row);
    if (batch.throwable.length(row) == 0) {
      return message;
    }
    String title = DeepestCause.of(Excerpts.of(batch, row)).title();
    if (batch.message.get(row).strip().lines().findFirst().orElse("").contains(title)) {
      return message;
    }
    withCause.resize(0);
    withCause.write(message.array(), 0, message.size());
    withCause.write(CAUSE.getBytes(UTF_8));
    cause.truncate(0);
    cause.add(title);
    ByteSink ofCause = template.of(cause, 0);
    withCause.write(ofCause.array(), 0, ofCause.size());
    return withCause;
  }

  /** Whether there were too many patterns to tell them all apart. */
  public boolean isFull() {
    return problems.isFull() || routine.isFull();
  }

  /**
   * Call once.
   *
   * @param growth how many times more events are to be expected of the job
   */
  public Result result(long jobStart, long otherStart, double growth) {
    List<PatternChange> all = new ArrayList<>();
    for (TemplateGroups<Group> groups : List.of(problems, routine)) {
      Map<String, Group> patterns =
          groups.patterns(text -> DATE_WORDS.matcher(text).replaceAll(Template.MASK));
      Maps.filterValues(patterns, group -> group.job.first != null || group.other.first != null)
          .forEach((pattern, group) -> all.add(describe(pattern, group, jobStart, otherStart)));
    }
    // FATAL counts as ERROR, since the earlier of two errors is the likelier cause.
    Comparator<PatternChange> bySeverity =
        comparingLong(
            change -> -Math.min(Level.valueOf(change.level()).ordinal(), Level.ERROR.ordinal()));
    Comparator<PatternChange> byTime =
        comparingLong(PatternChange::firstAfter)
            .thenComparing(change -> EventId.parse(change.example().id()));
    return new Result(
        listed(all, change -> change.otherCount() == 0, bySeverity.thenComparing(byTime)),
        listed(
            all,
            change ->
                change.otherCount() > 0
                    && change.count() >= change.otherCount() * growth * SURGE_FACTOR
                    && change.count() >= change.otherCount() + MIN_SURGE,
            bySeverity.thenComparingLong(change -> change.otherCount() - change.count())),
        // The first thing that did not happen shows how far the job got.
        listed(all, change -> change.count() == 0, byTime));
  }

  private static PatternChanges listed(
      List<PatternChange> all, Predicate<PatternChange> wanted, Comparator<PatternChange> order) {
    List<PatternChange> found = all.stream().filter(wanted).sorted(order).toList();
    return new PatternChanges(found.size(), found.stream().limit(MAX_LISTED).toList());
  }

  private static PatternChange describe(
      String pattern, Group group, long jobStart, long otherStart) {
    boolean hasVanished = group.job.occurrences.count == 0;
    Events shown = hasVanished ? group.other : group.job;
    return new PatternChange(
        pattern.replaceFirst("[: ]*" + CAUSE, ", caused by "),
        Level.values()[shown.occurrences.worstLevel].name(),
        group.job.occurrences.count,
        group.other.occurrences.count,
        Math.max(0, shown.occurrences.first - (hasVanished ? otherStart : jobStart)),
        TemplateGroups.queryFor(Splitter.on(CAUSE).splitToList(pattern).get(0)),
        requireNonNull(shown.first));
  }
}
