package io.logloom.cli.alerts;

import static java.util.stream.Collectors.joining;

import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import java.util.List;
import java.util.StringJoiner;

/** The master's answers about alerts, as text. */
final class AlertText {
  private static final int GROUPS_NAMED = 3;

  private AlertText() {}

  static String overview(JsonObject answer) {
    if (answer.objects("rules").isEmpty()) {
      return "There are no rules in " + answer.text("file") + ".";
    }
    Table rules = new Table("RULE", "STATE", "EVENTS", "FIRES ON", "LAST FIRED", "NOTIFIES");
    for (JsonObject rule : answer.objects("rules")) {
      rules.add(
          rule.text("id"),
          state(rule),
          rule.text("count"),
          rule.text("condition"),
          rule.optionalText("lastFired").orElse(""),
          String.join(", ", rule.texts("profiles")));
    }
    Table silences = new Table("SILENCE", "OF", "UNTIL", "COMMENT");
    for (JsonObject silence : answer.objects("silences")) {
      silences.add(
          silence.text("id"),
          silence.text("target") + group(silence),
          silence.text("until"),
          silence.optionalText("comment").orElse(""));
    }
    return rules + (answer.objects("silences").isEmpty() ? "" : "\n\n" + silences);
  }

  static String readings(JsonObject answer) {
    StringJoiner lines = new StringJoiner("\n");
    for (JsonObject rule : answer.objects("rules")) {
      lines.add(
          "%s, line %s: %s".formatted(rule.text("id"), rule.text("line"), rule.text("condition")));
      lines.add("  " + rule.text("search"));
    }
    return lines.add(count(answer.objects("rules").size(), "rule") + " can be used.").toString();
  }

  static String history(JsonObject answer) {
    Table table = new Table("TIME", "WHAT", "NOTIFIED");
    for (JsonObject notification : answer.objects("notifications")) {
      table.add(
          notification.text("time"),
          notification.text("summary"),
          notification.text("silenced").equals("true")
              ? "silenced"
              : notification.objects("deliveries").stream()
                  .map(AlertText::delivery)
                  .collect(joining(", ")));
    }
    return answer.objects("notifications").isEmpty() ? "No rule has fired." : table.toString();
  }

  static String rehearsal(JsonObject answer) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add("From %s to %s".formatted(answer.text("since"), answer.text("until")));
    for (JsonObject rule : answer.objects("rules")) {
      long firings = rule.number("firings");
      lines.add(
          "\n%s (%s) would %s; %s matched"
              .formatted(
                  rule.text("id"),
                  rule.text("condition"),
                  firings == 0 ? "not have fired" : "have fired " + count(firings, "time"),
                  count(rule.number("matches"), "event")));
      for (JsonObject change : rule.objects("changes")) {
        lines.add(
            "  %s  %-9s  %s%s"
                .formatted(
                    change.text("time"),
                    change.text("kind"),
                    count(change.number("count"), "event"),
                    group(change)));
      }
      if (rule.text("truncated").equals("true")) {
        lines.add("  ... and more; test a shorter time to see them");
      }
    }
    return lines.toString();
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String state(JsonObject rule) {
    List<String> groups =
        rule.objects("firing").stream()
            .flatMap(firing -> firing.optionalText("group").stream())
            .toList();
    String which =
        groups.size() > GROUPS_NAMED ? count(groups.size(), "group") : String.join(", ", groups);
    return rule.text("state")
        + (groups.isEmpty() ? "" : " (" + which + ")")
        + (rule.text("silenced").equals("true") ? ", silenced" : "");
  }

  private static String delivery(JsonObject delivery) {
    return "%s by %s %s%s"
        .formatted(
            delivery.text("profile"),
            delivery.text("channel"),
            delivery.text("state"),
            delivery.optionalText("error").map(error -> " (" + error + ")").orElse(""));
  }

  private static String group(JsonObject object) {
    return object.optionalText("group").map(group -> " (" + group + ")").orElse("");
  }
}
