package io.logloom.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.alerts.AlertListener.Change;
import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.notify.Notification.Delivery;
import io.logloom.alerts.notify.Notification.Details;
import io.logloom.alerts.notify.Notification.Kind;
import io.logloom.alerts.rules.Rule;
import io.logloom.client.api.Excerpt;
import io.logloom.core.event.IsoTimeWriter;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Makes the notification for a change: its summary, and a link to its events.
 *
 * @param site the web UI's address
 */
record NotificationComposer(String site) {
  /** A link also shows a little of what came before and after. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  Notification compose(Change change) {
    Rule rule = change.rule();
    return new Notification(
        UUID.randomUUID().toString(),
        IsoTimeWriter.format(change.time()),
        rule.id(),
        rule.application().name(),
        change.kind(),
        change.group(),
        change.count(),
        summary(change),
        change.silenced(),
        change.silenced() ? List.of() : rule.profiles().stream().map(Delivery::to).toList(),
        new Details(rule.query(), rule.describe(), link(change), change.samples()));
  }

  /** Always one line, even if the group's name has line breaks. */
  private static String summary(Change change) {
    Rule rule = change.rule();
    return "%s%s %s: %s %s"
        .formatted(
            rule.id(),
            change.group() == null ? "" : " (" + rule.groupBy() + " " + change.group() + ")",
            change.kind() == Kind.FIRING ? "is firing" : "has recovered",
            change.count() == 0 ? "no events" : Rule.events(change.count()),
            rule.window().describe())
        .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
  }

  private String link(Change change) {
    Rule rule = change.rule();
    String group = change.group();
    boolean searchable =
        !RuleEvaluator.NO_VALUE.equals(group) && !RuleEvaluator.OTHERS.equals(group);
    // A window may count by arrival, so the events' own times can lie outside it.
    long[] times = change.samples().stream().mapToLong(Excerpt::time).sorted().toArray();
    long since = Math.max(0, rule.window().first(change.time()));
    long until = change.time();
    if (times.length > 0) {
      since = Math.min(since, times[0]);
      until = Math.max(until, times[times.length - 1]);
    }
    return "%s/?q=%s&since=%s&until=%s"
        .formatted(
            site.replaceFirst("/$", ""),
            URLEncoder.encode(rule.search(searchable ? group : null), UTF_8).replace("*", "%2A"),
            IsoTimeWriter.format(since - MARGIN.toMillis()),
            IsoTimeWriter.format(until + MARGIN.toMillis()));
  }
}
