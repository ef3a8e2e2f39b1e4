package io.logloom.alerts.rules;

import com.google.common.base.Splitter;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import io.logloom.search.query.Clauses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The streams that a rule watches. {@code *} matches any name. Case is ignored if the namespace is
 * left out or is {@code *}.
 *
 * @param name as written in the rule file
 */
public record Application(String name, String namespace, String application, String program) {
  private static final String ANY = "*";

  /**
   * Reads an application's name in the default namespace, or {@code
   * namespace/application[/program]}.
   */
  static Application parse(String name) {
    List<String> parts = Splitter.on('/').splitToList(name);
    if (parts.size() > 3 || parts.contains("") || !name.matches("\\P{Cc}{1,600}")) {
      throw new IllegalArgumentException(
          "expected an application's name, or namespace/application[/program]");
    }
    return parts.size() == 1
        ? new Application(name, name.equals(ANY) ? ANY : StreamId.DEFAULT_NAMESPACE, name, ANY)
        : new Application(name, parts.get(0), parts.get(1), parts.size() > 2 ? parts.get(2) : ANY);
  }

  /** Whether the name has no namespace. */
  public boolean isBare() {
    return !name.equals(ANY) && !name.contains("/");
  }

  public boolean contains(StreamId stream) {
    return matches(application, stream.application())
        && (namespace.equals(ANY) || namespace.equals(stream.namespace()))
        && matches(program, stream.program());
  }

  /** The narrowest scope that holds all the streams, or empty if they can be in any namespace. */
  public Optional<Scope> scope() {
    if (isBare()) {
      return Optional.of(new Scope(namespace, null, null));
    }
    return namespace.equals(ANY)
        ? Optional.empty()
        : Optional.of(
            new Scope(
                namespace,
                application.equals(ANY) ? null : application,
                application.equals(ANY) || program.equals(ANY) ? null : program));
  }

  /** Query clauses that select the streams. */
  List<String> clauses() {
    List<String> clauses = new ArrayList<>();
    addClause("namespace", namespace, clauses);
    addClause("application", application, clauses);
    addClause("program", program, clauses);
    return clauses;
  }

  private static void addClause(String field, String wanted, List<String> clauses) {
    if (!wanted.equals(ANY)) {
      clauses.add(Clauses.containing(field, wanted));
    }
  }

  /** Access rights use exact names, so a rule with an exact scope must not ignore case. */
  private boolean matches(String wanted, String actual) {
    boolean inAnyCase = isBare() || namespace.equals(ANY);
    return wanted.equals(ANY)
        || (inAnyCase ? wanted.equalsIgnoreCase(actual) : wanted.equals(actual));
  }
}
