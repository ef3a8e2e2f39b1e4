package io.logloom.cli.alerts;

import static java.util.stream.Collectors.joining;

import io.logloom.cli.common.Table;
import io.logloom.client.api.AlertsApi.Checked;
import io.logloom.client.api.AlertsApi.Delivery;
import io.logloom.client.api.AlertsApi.Firing;
import io.logloom.client.api.AlertsApi.NotificationList;
import io.logloom.client.api.AlertsApi.Notified;
import io.logloom.client.api.AlertsApi.Overview;
import io.logloom.client.api.AlertsApi.RuleState;
import io.logloom.client.api.AlertsApi.Silence;
import io.logloom.client.api.AlertsApi.StateChange;
import io.logloom.client.api.AlertsApi.Tested;
import io.logloom.client.api.AlertsApi.TestedRule;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The master's answers about alerts, as text. */
final class AlertText {
  private static final int GROUPS_NAMED = 3;

  private AlertText() {}

  static String overview(Overview answer) {
    if (answer.rules().isEmpty()) {
      return "There are no rules in " + answer.file() + ".";
    }
    Table rules = new Table("RULE", "STATE", "EVENTS", "FIRES ON", "LAST FIRED", "NOTIFIES");
    for (RuleState rule : answer.rules()) {
      rules.add(
          rule.id(),
          state(rule),
          rule.count(),
          rule.condition(),
          Objects.toString(rule.lastFired(), ""),
          String.join(", ", rule.profiles()));
    }
    Table silences = new Table("SILENCE", "OF", "UNTIL", "COMMENT");
    for (Silence silence : answer.silences()) {
      silences.add(
          silence.id(),
          silence.target() + inBrackets(silence.group()),
          silence.until(),
          Objects.toString(silence.comment(), ""));
    }
    return rules + (answer.silences().isEmpty() ? "" : "\n\n" + silences);
  }

  static String readings(Checked answer) {
    StringJoiner lines = new StringJoiner("\n");
    for (RuleState rule : answer.rules()) {
      lines.add("%s, line %s: %s".formatted(rule.id(), rule.line(), rule.condition()));
      lines.add("  " + rule.search());
    }
    return lines.add(count(answer.rules().size(), "rule") + " can be used.").toString();
  }

  static String history(NotificationList answer) {
    Table table = new Table("TIME", "WHAT", "NOTIFIED");
    for (Notified notification : answer.notifications()) {
      table.add(
          notification.time(),
          notification.summary(),
          notification.silenced()
              ? "silenced"
              : notification.deliveries().stream().map(AlertText::delivery).collect(joining(", ")));
    }
    return answer.notifications().isEmpty() ? "No rule has fired." : table.toString();
  }

  static String tested(Tested answer) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add("From %s to %s".formatted(answer.since(), answer.until()));
    for (TestedRule rule : answer.rules()) {
      long firings = rule.firings();
      lines.add(
          "\n%s (%s) would %s; %s matched"
              .formatted(
                  rule.id(),
                  rule.condition(),
                  firings == 0 ? "not have fired" : "have fired " + count(firings, "time"),
                  count(rule.matches(), "event")));
      for (StateChange change : rule.changes()) {
        lines.add(
            "  %s  %-9s  %s%s"
                .formatted(
                    change.time(),
                    change.kind(),
                    count(change.count(), "event"),
                    inBrackets(change.group())));
      }
      if (rule.truncated()) {
        lines.add("  ... and more; test a shorter time to see them");
      }
    }
    return lines.toString();
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String state(RuleState rule) {
    List<String> groups =
        rule.firing().stream().map(Firing::group).filter(Objects::nonNull).toList();
    String which =
        groups.size() > GROUPS_NAMED ? count(groups.size(), "group") : String.join(", ", groups);
    return rule.state()
        + (groups.isEmpty() ? "" : " (" + which + ")")
        + (rule.silenced() ? ", silenced" : "");
  }

  private static String delivery(Delivery delivery) {
    return "%s by %s %s%s"
        .formatted(
            delivery.profile(), delivery.channel(), delivery.state(), inBrackets(delivery.error()));
  }

  private static String inBrackets(@Nullable String text) {
    return text == null ? "" : " (" + text + ")";
  }
}
