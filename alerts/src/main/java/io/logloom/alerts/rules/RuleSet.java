package io.logloom.alerts.rules;

import java.util.List;
import java.util.Optional;

/**
 * What a file of rules holds.
 *
 * @param known false if the file is no YAML at all, so that nobody knows which rules it means
 */
public record RuleSet(List<Rule> rules, List<RuleError> mistakes, boolean known) {
  /** The limit on a file. */
  public static final int MAX_BYTES = 1 << 20;

  /** Never throws: whatever is wrong is among the mistakes. */
  public static RuleSet parse(byte[] yaml) {
    return yaml.length > MAX_BYTES
        ? unreadable(0, "The file is larger than the limit of 1 MiB")
        : new RuleReader().read(yaml);
  }

  static RuleSet unreadable(int line, String message) {
    return new RuleSet(List.of(), List.of(new RuleError(line, message)), false);
  }

  /** By a rule's id or an application's name; {@code *} names all. */
  public List<Rule> named(String target) {
    return rules.stream().filter(rule -> names(target, rule)).toList();
  }

  public boolean has(String id) {
    return rules.stream().anyMatch(rule -> rule.id().equals(id));
  }

  /** Through any rule of the application, so that editing the one that fired loses nothing. */
  public Optional<Profile> profile(String application, String name, Profile.Channel channel) {
    return rules.stream()
        .filter(rule -> rule.application().name().equals(application))
        .flatMap(rule -> rule.profiles().stream())
        .filter(profile -> profile.name().equals(name) && profile.channel() == channel)
        .findFirst();
  }

  public static boolean names(String target, Rule rule) {
    return target.equals("*")
        || target.equals(rule.id())
        || target.equals(rule.application().name());
  }
}
