package io.logloom.alerts;

import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.rules.Profile;
import io.logloom.alerts.rules.Rule;
import io.logloom.alerts.rules.RuleFile;
import io.logloom.alerts.rules.RuleSet;
import io.logloom.alerts.rules.Window;
import io.logloom.client.api.AlertsApi.Firing;
import io.logloom.client.api.AlertsApi.Overview;
import io.logloom.client.api.AlertsApi.RuleState;
import io.logloom.core.event.IsoTimeWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Combines this master's rules with the state that the leader last stored. */
public final class AlertOverview {
  private static final Duration OVERDUE = Duration.ofSeconds(30);

  private AlertOverview() {}

  public static RuleState stateOf(
      Rule rule, RuleEvaluator.@Nullable Saved saved, boolean silenced, long now) {
    Window window = rule.window();
    long count = 0;
    List<Firing> firing = new ArrayList<>();
    for (AlertState.Saved group : saved == null ? List.<AlertState.Saved>of() : saved.alarms()) {
      long own = new WindowCounts(group.counts()).between(window.first(now), window.last(now));
      count += own;
      if (group.firingSince() != null) {
        firing.add(new Firing(group.group(), own, IsoTimeWriter.format(group.firingSince())));
      }
    }
    return new RuleState(
        rule.id(),
        rule.application().name(),
        rule.query(),
        rule.line(),
        rule.search(null),
        rule.isAbsence() ? "absence" : "threshold",
        rule.describe(),
        window.length().map(Rule::text).orElse(null),
        rule.threshold(),
        Rule.text(rule.coolDown()),
        rule.groupBy(),
        rule.profiles().stream().map(Profile::name).distinct().toList(),
        firing.isEmpty() ? "ok" : "firing",
        silenced,
        count,
        saved == null || saved.lastFired() == null ? null : IsoTimeWriter.format(saved.lastFired()),
        firing);
  }

  static Overview of(
      RuleFile file, AlertStateStore.State state, Silences.InForce silences, long now) {
    RuleSet rules = file.current();
    return new Overview(
        file.path().toString(),
        state.checkedAt() == null ? null : IsoTimeWriter.format(state.checkedAt()),
        problems(file, state, now),
        rules.errors(),
        rules.rules().stream()
            .map(
                rule ->
                    stateOf(rule, state.rules().get(rule.id()), silences.cover(rule, null), now))
            .toList(),
        silences.silences(),
        null);
  }

  static List<String> problems(RuleFile file, AlertStateStore.State state, long now) {
    return state.lacksRuleFile(file)
        ? List.of(
            "There are rules, but this master has no readable %s. Copy it here, or create it empty to end them"
                .formatted(file.path()))
        : problems(file.current(), state, now);
  }

  static List<String> problems(RuleSet rules, AlertStateStore.State state, long now) {
    List<String> problems = new ArrayList<>(state.problems());
    Long checkedAt = state.checkedAt();
    if (!rules.known()) {
      problems.add("No rule is checked until the file can be read");
    } else if (checkedAt != null && now - checkedAt > OVERDUE.toMillis()) {
      problems.add(
          "Checks are %d s behind; until they catch up, nothing recovers or counts as absent"
              .formatted((now - checkedAt) / 1_000));
    }
    // Only a profile's latest attempt counts. A profile that has been removed is no problem.
    Map<String, String> errors = new LinkedHashMap<>();
    for (Notification notification : state.notifications()) {
      for (Notification.Delivery delivery : notification.deliveries()) {
        String profile =
            "%s's profile %s (%s)"
                .formatted(notification.application(), delivery.profile(), delivery.channel());
        if (delivery.error() != null && notification.profileOf(delivery, rules).isPresent()) {
          errors.put(profile, delivery.error());
        } else if (delivery.state() == Notification.State.SENT) {
          errors.remove(profile);
        }
      }
    }
    errors.forEach((profile, error) -> problems.add("Cannot notify " + profile + ": " + error));
    return problems;
  }
}
