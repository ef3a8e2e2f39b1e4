package io.logloom.alerts.rules;

import io.logloom.client.api.AlertsApi.RuleError;
import java.time.Instant;
import java.util.List;

/**
 * The content of a rule file.
 *
 * @param known false if the file could not be parsed at all, so that its rules are unknown
 */
public record RuleSet(List<Rule> rules, List<RuleError> errors, boolean known) {
  public static final int MAX_BYTES = 1 << 20;

  /** Never throws: errors are returned in the result. */
  public static RuleSet parse(byte[] yaml, Instant now) {
    return yaml.length > MAX_BYTES
        ? unreadable(0, "The file is larger than the limit of 1 MiB")
        : new RuleReader(now).read(yaml);
  }

  static RuleSet unreadable(int line, String message) {
    return new RuleSet(List.of(), List.of(new RuleError(line, message)), false);
  }

  /** The rules with this id or application name; {@code *} selects all. */
  public List<Rule> named(String target) {
    return rules.stream().filter(rule -> names(target, rule)).toList();
  }

  public boolean has(String id) {
    return rules.stream().anyMatch(rule -> rule.id().equals(id));
  }

  public static boolean names(String target, Rule rule) {
    return target.equals("*")
        || target.equals(rule.id())
        || target.equals(rule.application().name());
  }
}
