package io.logloom.master.security.access;

import static io.logloom.http.access.Namespaces.Kind.PERSON;
import static io.logloom.http.access.Namespaces.Kind.TEAM;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import io.logloom.core.settings.CollectorSettings;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiException;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.access.Namespaces;
import io.logloom.http.access.Namespaces.Entry;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import io.logloom.master.security.access.NamespaceContents.Finding;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides who owns a namespace, when a person or a team first claims it. */
final class NamespaceClaims implements Roles.OwnerResolver {
  static final ImmutableList<Setting<String>> LISTENERS =
      ImmutableList.of(CollectorSettings.SYSLOG_NAMESPACE, CollectorSettings.PULSE_NAMESPACE);

  /** Tells what a namespace holds. */
  interface Contents {
    Set<Finding> of(String namespace) throws IOException;
  }

  private final Contents contents;

  /** So that a store that is down does not delay each of a newcomer's requests. */
  private final Cache<String, Boolean> undecided =
      CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).maximumSize(10_000).build();

  NamespaceClaims(Contents contents) {
    this.contents = contents;
  }

  /** Records the claims of the settings, and of the roles and tokens that 0.1.0 stored. */
  static void recordExisting(Settings settings, Roles roles, List<Tokens.Token> tokens)
      throws IOException {
    Namespaces namespaces = roles.namespaces();
    boolean firstStart = namespaces.all().isEmpty();
    for (Setting<String> listener : LISTENERS) {
      String namespace = settings.get(listener);
      if (namespaces.settle(new Entry(namespace, TEAM, listener.key() + " names it")) == PERSON) {
        throw new InvalidSettingsException(
            List.of(
                "%s is '%s', which is a person's namespace. Choose another, or first run 'logloom namespace %<s team'"
                    .formatted(listener.key(), namespace)));
      }
    }
    for (Roles.Role role : roles.all()) {
      for (String namespace : role.namespacesForOthers()) {
        namespaces.settle(ofTeam(namespace, "the role " + role.name()));
      }
    }
    for (Tokens.Token token : tokens) {
      if (token.kind() == Caller.Kind.SERVICE && !token.issuer().equals(Tokens.LAUNCHER)) {
        for (String namespace : Grant.namespacesIn(token.grants())) {
          namespaces.settle(ofTeam(namespace, "a token of " + token.name()));
        }
      }
    }
    // Under 0.1.0 they could write it, so its events are no sign of a team.
    for (Tokens.Token token : tokens) {
      if (firstStart && token.kind() != Caller.Kind.SERVICE) {
        namespaces.settle(new Entry(token.name(), PERSON, "its user had a token at the upgrade"));
      }
    }
  }

  /** A person's jobs may have logged before the first sign-in. Other events are a team's. */
  @Override
  public boolean gets(String user, Namespaces namespaces) throws IOException {
    if (undecided.getIfPresent(user) != null) {
      return false;
    }
    Set<Finding> found = contents.of(user);
    if (found.contains(Finding.OTHER_EVENTS)) {
      String reason = "it held events other than jobs' before a user of its name came";
      return namespaces.settle(new Entry(user, TEAM, reason)) == PERSON;
    }
    if (found.contains(Finding.UNREADABLE_PARTS)) {
      undecided.put(user, true);
      return false;
    }
    return namespaces.settle(new Entry(user, PERSON, "its user came first")) == PERSON;
  }

  /**
   * Makes the namespaces that a role or a service's token names teams'. Throws {@link ApiException}
   * if one may be a person's, unless the admin means to {@code share} it.
   */
  void claim(Set<String> named, String claimant, boolean share, Namespaces namespaces)
      throws IOException {
    for (String namespace : named) {
      Optional<Namespaces.Kind> kind = namespaces.kindOf(namespace);
      Set<Finding> found = kind.isPresent() ? Set.of() : contents.of(namespace);
      if (found.contains(Finding.JOBS) || found.contains(Finding.UNREADABLE_PARTS)) {
        throw ApiException.badRequest(
            "The namespace %s may be a person's, since %s. First say whose it is, with 'logloom namespace %1$s team' or 'logloom namespace %1$s person'"
                .formatted(
                    namespace,
                    found.contains(Finding.JOBS)
                        ? "it holds jobs' logs"
                        : "not all that it holds can be read"));
      }
      if (kind.isEmpty() && share) {
        throw ApiException.badRequest(
            "The namespace %s is nobody's yet, so it cannot be shared. First say whose it is, with 'logloom namespace %<s person' or 'logloom namespace %<s team'"
                .formatted(namespace));
      }
      if (namespaces.settle(ofTeam(namespace, claimant)) == PERSON && !share) {
        throw ApiException.badRequest(
            "The namespace %s is a person's. Add --share to let others in beside them; or take it from them, with its logs, by 'logloom namespace %<s team'"
                .formatted(namespace));
      }
    }
  }

  private static Entry ofTeam(String namespace, String claimant) {
    return new Entry(namespace, TEAM, claimant + " named it");
  }
}
