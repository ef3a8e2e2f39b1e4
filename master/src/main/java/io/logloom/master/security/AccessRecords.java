package io.logloom.master.security;

import io.logloom.client.api.AccessApi;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.access.Roles;
import io.logloom.http.access.Tokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Callers, tokens and roles as the API shows them. */
public final class AccessRecords {
  private AccessRecords() {}

  public static AccessApi.Identity of(Caller caller) {
    return new AccessApi.Identity(
        caller.name(),
        caller.kind().name(),
        texts(caller.grants()),
        caller.namespace(),
        caller.notes());
  }

  /** The secret is given only when the token is issued. */
  public static AccessApi.Token of(Tokens.Token token, @Nullable String secret) {
    return new AccessApi.Token(
        token.id(),
        token.name(),
        token.kind().name(),
        texts(token.grants()),
        IsoTimeWriter.format(token.expires()),
        token.issuer(),
        secret);
  }

  public static AccessApi.Role of(Roles.Role role) {
    return new AccessApi.Role(role.name(), texts(role.grants()), role.users(), role.groups());
  }

  private static List<String> texts(List<Grant> grants) {
    return grants.stream().map(Grant::toString).toList();
  }
}
