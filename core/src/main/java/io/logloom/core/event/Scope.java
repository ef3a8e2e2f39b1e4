package io.logloom.core.event;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.logloom.record.StreamId;
import io.logloom.record.YarnId;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A namespace, an application in it, or one of its programs. Names match whole. */
public record Scope(String namespace, @Nullable String application, @Nullable String program) {
  private static final Pattern RUN_ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  public static Scope of(StreamId stream) {
    return new Scope(stream.namespace(), stream.application(), stream.program());
  }

  /** Whether the text has the form of a run's id, which people give in place of a scope. */
  public static boolean isRunId(String text) {
    return RUN_ID.matcher(text).matches();
  }

  /** Reads {@code namespace[/application[/program]]}. */
  public static Scope parse(String text) {
    List<String> names = Splitter.on('/').splitToList(text);
    if (names.size() > 3 || names.contains("")) {
      throw new IllegalArgumentException(
          "Expected namespace[/application[/program]], got '"
              + text
              + "'"
              + (names.contains("") ? "; " + advice(names, String::isEmpty) : ""));
    }
    // Scopes are kept in znodes, which overlong names would fill.
    StreamId checked =
        new StreamId(
            names.get(0), names.get(Math.min(1, names.size() - 1)), names.get(names.size() - 1));
    return new Scope(
        checked.namespace(), Iterables.get(names, 1, null), Iterables.get(names, 2, null));
  }

  /** For a rule that is being made. Those that were stored earlier are read with {@link #parse}. */
  public static Scope parseMatchable(String text) {
    return parse(text).matchable();
  }

  /** This scope; or {@link IllegalArgumentException} if it is written as a pattern or an id. */
  public Scope matchable() {
    String text = toString();
    if (text.contains("*")) {
      throw new IllegalArgumentException(
          "'%s' would match nothing, since names match whole and * is no wildcard; %s"
              .formatted(
                  text, advice(Splitter.on('/').splitToList(text), name -> name.contains("*"))));
    }
    if (isRunId(namespace) || YarnId.parse(namespace).isPresent()) {
      throw new IllegalArgumentException(
          "'%s' would match nothing, since it is an id and not a namespace; write namespace[/application[/program]], as 'logloom usage' lists them"
              .formatted(namespace));
    }
    return this;
  }

  private static String advice(List<String> names, Predicate<String> isWrong) {
    String before = names.stream().takeWhile(isWrong.negate()).collect(joining("/"));
    return before.isEmpty()
        ? "name one namespace at a time, as 'logloom usage' lists them"
        : "write each name in full, or '%s' for all that is in it".formatted(before);
  }

  public boolean contains(StreamId stream) {
    return namespace.equals(stream.namespace())
        && (application == null || application.equals(stream.application()))
        && (program == null || program.equals(stream.program()));
  }

  public boolean contains(Scope other) {
    return namespace.equals(other.namespace)
        && (application == null || application.equals(other.application))
        && (program == null || program.equals(other.program));
  }

  @Override
  public String toString() {
    return Stream.of(namespace, application, program)
        .filter(Objects::nonNull)
        .collect(joining("/"));
  }
}
