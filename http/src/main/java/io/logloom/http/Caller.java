package io.logloom.http;

import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whoever made a request, with what they may do.
 *
 * @param name a person's name in Hadoop, or the name of a service's token
 * @param namespace a person's own
 */
public record Caller(String name, Kind kind, List<Grant> grants, @Nullable String namespace) {
  public static final Caller NOBODY = new Caller("-", Kind.NOBODY, List.of());

  /** Everybody, where nobody has to sign in. */
  public static final Caller UNCHECKED =
      new Caller("anonymous", Kind.SERVICE, List.of(Grant.ADMIN));

  /** How a caller is known. */
  public enum Kind {
    NOBODY,
    /** By a password or a ticket, or by the session that these began. */
    PERSON,
    /** By a token that acts for a person. */
    DELEGATE,
    SERVICE
  }

  /** One that is no person. */
  public Caller(String name, Kind kind, List<Grant> grants) {
    this(name, kind, grants, null);
  }

  /** For a person who does not have the namespace of their name: what they can do about it. */
  public List<String> notes() {
    return namespace == null || namespace.equals(name)
        ? List.of()
        : List.of(
            "The namespace %s may be a team's ('logloom namespace' tells an admin), so this user's own is %s. Give their jobs -Dlogloom.namespace=%<s, and a token from 'logloom job-token --namespace %<s'"
                .formatted(name, namespace));
  }

  public boolean may(Right right, StreamId stream) {
    for (Grant grant : grants) {
      if (grant.allows(right, stream)) {
        return true;
      }
    }
    return false;
  }

  /** For all of the scope; without one, for everything. */
  public boolean may(Right right, @Nullable Scope scope) {
    return has(new Grant(right, scope));
  }

  public boolean mayEverywhere(Right right) {
    return has(new Grant(right, null));
  }

  /** For at least a part of the scope; without one, for anything. */
  public boolean maySome(Right right, @Nullable Scope scope) {
    return grants.stream().anyMatch(grant -> grant.narrowedTo(new Grant(right, scope)).isPresent());
  }

  public boolean has(Grant wanted) {
    return grants.stream().anyMatch(grant -> grant.covers(wanted));
  }

  /** Whether they may know that a program exists, and how it runs. */
  public boolean sees(StreamId stream) {
    return may(Right.READ, stream) || controls(stream);
  }

  /** Whether they may stop a program, and change its log levels. */
  public boolean controls(StreamId stream) {
    return may(Right.OPERATE, stream) || may(Right.RUN, stream);
  }

  public void require(Right right, @Nullable Scope scope) {
    if (!may(right, scope)) {
      throw lacks(new Grant(right, scope).toString());
    }
  }

  public ApiException lacks(String right) {
    boolean isOfNamesake = right.matches("(read|write):" + Pattern.quote(name) + "(/.*)?");
    return ApiException.forbidden(
        isOfNamesake && !notes().isEmpty()
            ? "%s lacks the right %s. %s".formatted(name, right, notes().get(0))
            : "%s lacks the right %s; 'logloom whoami' lists your rights".formatted(name, right));
  }
}
