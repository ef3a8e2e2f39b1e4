package io.logloom.alerts.rules;

import io.logloom.core.event.Scope;
import io.logloom.search.query.Clauses;
import io.logloom.search.query.Condition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One alert rule.
 *
 * @param query as written in the rule file
 * @param reading the query in search syntax, without its time range
 * @param threshold the rule fires on more events than this, or with {@link #ABSENCE} on none
 * @param groupBy a field; the rule counts and fires separately for each of its values
 */
public record Rule(
    String id,
    Application application,
    int line,
    String query,
    String reading,
    Condition condition,
    Window window,
    long threshold,
    Duration coolDown,
    @Nullable String groupBy,
    boolean notifyOnRecovery,
    List<Profile> profiles) {
  static final long ABSENCE = -1;

  public boolean isAbsence() {
    return threshold == ABSENCE;
  }

  /**
   * The scope in which a user needs a right to see or silence the rule; empty means all. In 0.1.0 a
   * bare name watched every namespace, so stored groups may hold values from any of them.
   */
  public Optional<Scope> scope() {
    return application.isBare() && groupBy != null ? Optional.empty() : application.scope();
  }

  /** A search for its events, or for those of one group. */
  public String search(@Nullable String group) {
    List<String> clauses = new ArrayList<>(application.clauses());
    if (groupBy != null && group != null) {
      clauses.add(Clauses.containing(groupBy, group));
    }
    if (clauses.isEmpty() || !reading.equals("*")) {
      clauses.add(clauses.isEmpty() || !reading.contains(" OR ") ? reading : "(" + reading + ")");
    }
    return String.join(" AND ", clauses);
  }

  /** When it fires, in words. */
  public String describe() {
    String events =
        isAbsence() ? "no events" : threshold == 0 ? "any event" : "more than " + events(threshold);
    return events + " " + window.describe() + (groupBy == null ? "" : ", by " + groupBy);
  }

  /** A description of what is counted. When it changes, the stored counts are dropped. */
  public String whatItCounts() {
    return String.join("\n", reading, window.describe(), "" + isAbsence(), "" + groupBy);
  }

  public static String events(long count) {
    return count == 1 ? "1 event" : count + " events";
  }

  /** Formats a duration in the largest unit that divides it, such as {@code 90s} or {@code 2h}. */
  public static String text(Duration length) {
    if (length.toMillisPart() != 0) {
      return length.toMillis() + "ms";
    } else if (length.toSecondsPart() != 0) {
      return length.toSeconds() + "s";
    } else if (length.toMinutesPart() != 0) {
      return length.toMinutes() + "m";
    }
    return length.toHoursPart() != 0 ? length.toHours() + "h" : length.toDays() + "d";
  }
}
