package io.logloom.cli.why;

import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.Table;
import io.logloom.client.api.Excerpt;
import io.logloom.client.api.JobDiff;
import io.logloom.client.api.JobDiff.ComparedRun;
import io.logloom.client.api.JobDiff.PatternChange;
import io.logloom.client.api.JobDiff.PatternChanges;
import io.logloom.client.api.JobDiff.SettingChange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A diff as text that fits a screen: the two runs, what was changed, and then what came of it. */
final class DiffText {
  private static final int SHOWN_PATTERNS = 5;
  private static final int SHOWN_SETTINGS = 10;
  private static final int PATTERN_WIDTH = 130;
  private static final int VALUE_WIDTH = 60;

  /** How much of what two long values have in common is shown before their difference. */
  private static final int CONTEXT = 15;

  private final boolean full;
  private final List<String> lines = new ArrayList<>();

  DiffText(JobDiff diff, boolean full) {
    this.full = full;
    runs(diff.job(), diff.other());
    if (diff.settingsCompared() || !diff.configuration().isEmpty()) {
      settings(diff.configuration());
    } else {
      lines.addAll(List.of("", "Settings: not compared, since they are not stored for both runs"));
    }
    if (diff.job().events() == 0 || diff.other().events() == 0) {
      lines.addAll(List.of("", "Patterns: not compared, since one run has no stored logs"));
      return;
    }
    patterns("New", diff.newPatterns(), change -> Quantities.count(change.count()));
    patterns(
        "Surging",
        diff.surgingPatterns(),
        change ->
            Quantities.count(change.otherCount()) + " -> " + Quantities.count(change.count()));
    patterns("Vanished", diff.vanishedPatterns(), change -> Quantities.count(change.otherCount()));
  }

  private void runs(ComparedRun job, ComparedRun other) {
    Table table =
        new Table(
            "", "ID", "STATE", "STARTED", "TOOK", "CONTAINERS", "EVENTS", "WARN", "ERROR", "NAME");
    for (ComparedRun run : List.of(job, other)) {
      table.add(
          table.isEmpty() ? "this" : "other",
          run.id(),
          run.state(),
          run.started() == null ? null : run.started().replaceFirst("\\.\\d+Z", "Z"),
          run.duration() == null ? null : length(run.duration()),
          Quantities.count(run.containers()),
          Quantities.count(run.events()),
          Quantities.count(run.warnings()),
          Quantities.count(run.errors()),
          run.name() == null ? null : oneLine(run.name(), VALUE_WIDTH));
    }
    lines.add(table.toString());
    lines.add("");
    lines.add(changeInDuration(job, other));
  }

  private static String changeInDuration(ComparedRun job, ComparedRun other) {
    if (job.duration() == null || other.duration() == null) {
      return "Duration: unknown";
    }
    // Of the whole seconds, so that it agrees with the two lengths that are shown.
    long more = (job.duration() / 1_000 - other.duration() / 1_000) * 1_000;
    String soFar = job.finished() == null ? " so far" : "";
    if (more == 0) {
      return "Duration: the same" + soFar;
    }
    double ratio = job.duration() / Math.max(1.0, other.duration());
    return "Duration: %s %s%s (%s)"
        .formatted(
            length(Math.abs(more)),
            more > 0 ? "longer" : "shorter",
            soFar,
            ratio >= 2
                ? String.format(Locale.ROOT, "%.1f times as long", ratio)
                : String.format(Locale.ROOT, "%+.0f%%", 100 * (ratio - 1)));
  }

  private void settings(List<SettingChange> changes) {
    Table table = new Table("OF", "SETTING", "OTHER -> THIS");
    for (SettingChange change : first(changes, SHOWN_SETTINGS)) {
      int common = commonStart(change.otherValue(), change.value());
      table.add(
          change.scope(),
          oneLine(change.name(), VALUE_WIDTH),
          value(change.otherValue(), common) + " -> " + value(change.value(), common));
    }
    section("Changed settings", changes.size(), table);
  }

  private void patterns(
      String kind, PatternChanges changes, Function<PatternChange, String> count) {
    Table table = new Table("LEVEL", "EVENTS", "FIRST", "PATTERN");
    List<PatternChange> all = changes.patterns();
    for (PatternChange change : first(all, SHOWN_PATTERNS)) {
      table.add(
          change.level(),
          count.apply(change),
          "+" + length(change.firstAfter()),
          oneLine(change.pattern(), PATTERN_WIDTH));
    }
    section(kind + " patterns", changes.total(), table);
  }

  private void section(String title, int total, Table table) {
    List<String> rows = table.toString().lines().toList();
    int shown = rows.size() - 1;
    lines.add("");
    if (total == 0) {
      lines.add(title + ": none");
      return;
    }
    String rest = full ? "" : "; --full shows more";
    lines.add(title + ": " + (shown < total ? "%d of %d%s".formatted(shown, total, rest) : total));
    rows.forEach(row -> lines.add("  " + row));
  }

  private <T> List<T> first(List<T> all, int count) {
    return full || all.size() <= count + 1 ? all : all.subList(0, count);
  }

  /** How much to leave out of both values, so that their difference shows. */
  private int commonStart(@Nullable String one, @Nullable String other) {
    if (full
        || one == null
        || other == null
        || Math.max(one.length(), other.length()) <= VALUE_WIDTH) {
      return 0;
    }
    int same = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return Math.max(0, same - CONTEXT);
  }

  private String value(@Nullable String value, int from) {
    if (value == null || value.isEmpty()) {
      return value == null ? "(none)" : "(set)";
    }
    return (from > 0 ? "…" : "") + oneLine(value.substring(from), VALUE_WIDTH);
  }

  private String oneLine(String text, int width) {
    String line = text.strip().replaceAll("\\s+", " ");
    return full ? line : Excerpt.shorten(line, width);
  }

  private static String length(long millis) {
    Duration length = Duration.ofMillis(millis);
    if (length.toHours() > 0) {
      return "%dh%02dm".formatted(length.toHours(), length.toMinutesPart());
    }
    return length.toMinutes() > 0
        ? "%dm%02ds".formatted(length.toMinutes(), length.toSecondsPart())
        : length.toSeconds() + "s";
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
