package io.logloom.client.api;

import java.util.List;

/** The requests and answers of {@code /v3/alerts}. */
public final class AlertsApi {
  private AlertsApi() {}

  /** This master's rules, with the state that the leader last stored. */
  public record Overview(
      String file,
      @Nullable String checkedAt,
      List<String> problems,
      List<RuleError> errors,
      List<RuleState> rules,
      List<Silence> silences,
      @Nullable List<Hint> hints) {}

  /** What is wrong at a line of the file, counted from 1; line 0 is the file as a whole. */
  public record RuleError(int line, String message) {}

  /** A rule. Its profiles are only named, since their URLs are secrets. */
  public record RuleState(
      String id,
      String application,
      String query,
      int line,
      String search,
      String kind,
      String condition,
      @Nullable String window,
      long threshold,
      String coolDown,
      @Nullable String groupBy,
      List<String> profiles,
      String state,
      boolean silenced,
      long count,
      @Nullable String lastFired,
      List<Firing> firing) {}

  /** A rule, or one of its groups, whose condition holds. */
  public record Firing(@Nullable String group, long count, String since) {}

  /** How a file of rules is read. */
  public record Checked(List<RuleError> errors, List<RuleState> rules, List<Hint> hints) {}

  /** What rules would have done in the past. */
  public record Tested(
      String since,
      String until,
      List<RuleError> errors,
      List<String> notices,
      List<TestedRule> rules) {}

  /** When one rule would have fired. */
  public record TestedRule(
      String id,
      String condition,
      long matches,
      long firings,
      boolean truncated,
      List<StateChange> changes) {}

  /** A notification that would have been sent. */
  public record StateChange(String time, String kind, @Nullable String group, long count) {}

  /** Newest first. */
  public record NotificationList(List<Notified> notifications) {}

  /** That a rule fired or recovered. */
  public record Notified(
      String id,
      String time,
      String rule,
      String application,
      String kind,
      @Nullable String group,
      long count,
      String summary,
      boolean silenced,
      List<Delivery> deliveries) {}

  /** A notification's way to one profile. {@code error} is that of the last attempt. */
  public record Delivery(
      String profile,
      String channel,
      String state,
      int attempts,
      @Nullable String error,
      @Nullable String nextAttempt) {}

  /** The master refuses one without a target or a duration. */
  public record NewSilence(
      @Nullable String target,
      @Nullable String duration,
      @Nullable String group,
      @Nullable String comment) {}

  /** The silences that are in force. */
  public record SilenceList(List<Silence> silences) {}

  /**
   * Holds back notifications. It is stored in ZooKeeper in this form too.
   *
   * @param target a rule's id, an application's name, or {@code *}
   * @param group null for all
   */
  public record Silence(
      String id,
      String target,
      @Nullable String group,
      String until,
      String created,
      @Nullable String comment) {}
}
