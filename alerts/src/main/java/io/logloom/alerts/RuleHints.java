package io.logloom.alerts;

import static java.util.stream.Collectors.joining;

import io.logloom.alerts.rules.Application;
import io.logloom.alerts.rules.Rule;
import io.logloom.client.api.Hint;
import io.logloom.core.event.Scope;
import io.logloom.search.KnownStreams;
import io.logloom.search.UnknownTarget;
import io.logloom.search.query.QueryNormalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Hints about valid rules that may not match what their authors meant. */
public final class RuleHints {
  private static final int MAX_NAMED = 3;

  private RuleHints() {}

  public static boolean haveAllLogged(List<Rule> rules, KnownStreams known) {
    return rules.stream().map(Rule::application).distinct().allMatch(it -> hasLogged(it, known));
  }

  public static List<Hint> of(List<Rule> rules, KnownStreams known) {
    List<Hint> hints = new ArrayList<>();
    Set<Application> applications = new HashSet<>();
    for (Rule rule : rules) {
      String place = "%s, line %d: ".formatted(rule.id(), rule.line());
      if (applications.add(rule.application()) && !hasLogged(rule.application(), known)) {
        aboutUnknown(rule.application(), known).ifPresent(it -> hints.add(new Hint(place + it)));
      }
      for (Hint hint : QueryNormalizer.ofRule(rule.query()).hintsWithoutEvents()) {
        hints.add(new Hint(place + hint.hint(), hint.query()));
      }
    }
    return hints;
  }

  private static boolean hasLogged(Application application, KnownStreams known) {
    return known.streams().stream().anyMatch(application::contains);
  }

  private static Optional<String> aboutUnknown(Application application, KnownStreams known) {
    String name = application.name();
    String elsewhere =
        known.streams().stream()
            .filter(stream -> application.isBare() && stream.application().equalsIgnoreCase(name))
            .map(stream -> stream.namespace() + "/" + stream.application())
            .distinct()
            .sorted()
            .limit(MAX_NAMED)
            .collect(joining("' or '"));
    if (!elsewhere.isEmpty()) {
      return Optional.of(
          "'%s' means 'default/%1$s', of which no logs are known; did you mean '%s'?"
              .formatted(name, elsewhere));
    }
    Optional<Scope> scope =
        application.isBare()
            ? Optional.of(new Scope(application.namespace(), name, null))
            : application.scope();
    try {
      return scope
          .flatMap(it -> UnknownTarget.among(it.toString(), known))
          .map(UnknownTarget::message)
          .or(() -> Optional.of("No logs of '" + name + "' are known"));
    } catch (IllegalArgumentException noStreamsName) {
      return Optional.ofNullable(noStreamsName.getMessage());
    }
  }
}
