package io.logloom.core.decorate;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.logloom.core.event.Scope;
import io.logloom.core.redact.Credentials;
import io.logloom.core.redact.CustomPattern;
import io.logloom.core.redact.PersonalData;
import io.logloom.core.redact.SecretFinder;
import io.logloom.record.StreamId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One step of a chain, as an admin wrote it.
 *
 * @param what a pattern, a kind of secret or a class name, depending on the action
 * @param in the streams that it applies to; empty means all
 * @param settings the fields to add, a plug-in's settings, or the step's {@code field} or {@code
 *     pattern}
 */
public record Step(Action action, String what, List<Scope> in, Map<String, String> settings) {
  public static final String CREDENTIALS = "credentials";
  public static final String FIELD = "field";
  public static final String PATTERN = "pattern";

  /** Bounds the time for each byte of text. */
  private static final int MAX_PATTERN_SIZE = 2_000;

  private static final int MAX_PATTERN_LENGTH = 1_000;
  private static final Pattern COUNTED_GROUP = Pattern.compile("\\)\\{(?:\\d*,)?(\\d{1,4}),?\\}");

  /** What a step does. */
  public enum Action {
    DROP,
    KEEP,
    ADD,
    REDACT,
    /** Exempts streams from the redaction of credentials, with which every chain ends. */
    ALLOW,
    PLUGIN
  }

  /** Throws {@link IllegalArgumentException} with what is wrong. */
  public Step {
    in = List.copyOf(in);
    settings = ImmutableMap.copyOf(settings);
    if (action == Action.DROP || action == Action.KEEP) {
      compile(what);
      Stage.textOf(settings);
    } else if (action == Action.REDACT) {
      finderOf(what, settings.get(PATTERN));
    } else if (action == Action.ALLOW && !what.equals(CREDENTIALS)) {
      throw new IllegalArgumentException("only credentials need to be allowed, got '" + what + "'");
    }
  }

  boolean appliesTo(StreamId stream) {
    return in.isEmpty() || in.stream().anyMatch(scope -> scope.contains(stream));
  }

  SecretFinder finder() {
    return finderOf(what, settings.get(PATTERN));
  }

  /** The name under which the events that it drops are counted. */
  @Override
  public String toString() {
    String scopes =
        in.isEmpty() ? "" : in.stream().map(Scope::toString).collect(joining(", ", " in ", ""));
    return action.name().toLowerCase(Locale.ROOT)
        + " "
        + (action == Action.ADD ? settings : what)
        + scopes;
  }

  static Pattern compile(String pattern) {
    // Nested repeat counts multiply, and RE2/J expands them before it can report the size.
    long repeats = 1;
    for (var count = COUNTED_GROUP.matcher(pattern);
        count.find() && repeats <= MAX_PATTERN_SIZE; ) {
      repeats *= Math.max(1, Integer.parseInt(count.group(1)));
    }
    try {
      Pattern compiled =
          pattern.length() > MAX_PATTERN_LENGTH || repeats > MAX_PATTERN_SIZE
              ? null
              : Pattern.compile(pattern);
      if (compiled == null || compiled.programSize() > MAX_PATTERN_SIZE) {
        throw new IllegalArgumentException(
            "the pattern is too large; use fewer or smaller repeats, or several steps");
      }
      return compiled;
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "'" + pattern + "' is not a pattern in RE2's syntax: " + e.getDescription(), e);
    }
  }

  private static SecretFinder finderOf(String kind, @Nullable String pattern) {
    if (pattern != null && kind.matches("[a-z][a-z0-9-]{0,31}")) {
      return new CustomPattern(kind, compile(pattern));
    } else if (pattern == null && kind.equals(CREDENTIALS)) {
      return new Credentials();
    }
    return Arrays.stream(PersonalData.values())
        .filter(data -> pattern == null && data.kind().equals(kind))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected credentials, card, ssn, email, or a lower-case name with a 'pattern'; got '"
                        + kind
                        + "'"));
  }
}
