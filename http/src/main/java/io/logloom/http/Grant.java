package io.logloom.http;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A right on a scope, or without one on everything. It is written {@code read:shop/web} or {@code
 * read:*}.
 */
public record Grant(Right right, @Nullable Scope scope) {
  public static final Grant ADMIN = new Grant(Right.ADMIN, null);

  private static final String EVERYTHING = "*";

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Grant parse(String text) {
    String[] parts = text.equals("admin") ? new String[] {text, EVERYTHING} : text.split(":", 2);
    Optional<Right> right =
        Arrays.stream(Right.values()).filter(each -> each.toString().equals(parts[0])).findFirst();
    boolean everything = parts.length == 2 && parts[1].equals(EVERYTHING);
    if (right.isEmpty()
        || parts.length < 2
        || (!everything && (right.get() == Right.ADMIN || parts[1].contains(EVERYTHING)))) {
      throw new IllegalArgumentException(
          "expected admin, or one of read, write, operate, audit and run with ':*' or ':namespace[/application[/program]]'; got '"
              + text
              + "'");
    }
    return new Grant(right.get(), everything ? null : Scope.parse(parts[1]));
  }

  /**
   * For a grant that is being given. Those that were stored earlier are read with {@link #parse}.
   */
  public static Grant parseMatchable(String text) {
    Grant grant = parse(text);
    return grant.scope == null ? grant : new Grant(grant.right, grant.scope.matchable());
  }

  /** A grant on everything names none. */
  public static Set<String> namespacesIn(List<Grant> grants) {
    return grants.stream()
        .flatMap(grant -> Stream.ofNullable(grant.scope))
        .map(Scope::namespace)
        .collect(toCollection(TreeSet::new));
  }

  /** Whether whoever has this may do all that the other allows. */
  public boolean covers(Grant other) {
    return includes(other.right)
        && (scope == null || (other.scope != null && scope.contains(other.scope)));
  }

  boolean allows(Right wanted, StreamId stream) {
    return includes(wanted) && (scope == null || scope.contains(stream));
  }

  boolean includes(Right wanted) {
    return right == wanted || right == Right.ADMIN;
  }

  /** What both allow. Scopes are nested or apart, so that is the narrower scope or nothing. */
  public Optional<Grant> narrowedTo(Grant other) {
    Grant common =
        new Grant(
            right == Right.ADMIN ? other.right : right,
            scope == null || (other.scope != null && scope.contains(other.scope))
                ? other.scope
                : scope);
    return Optional.of(common).filter(this::covers).filter(other::covers);
  }

  @JsonValue
  @Override
  public String toString() {
    return right == Right.ADMIN
        ? right.toString()
        : right + ":" + (scope == null ? EVERYTHING : scope);
  }
}
