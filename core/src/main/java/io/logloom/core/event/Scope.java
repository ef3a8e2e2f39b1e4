package io.logloom.core.event;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.logloom.record.StreamId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A namespace, an application in it, or one of its programs. Names match whole. */
public record Scope(String namespace, @Nullable String application, @Nullable String program) {
  public static Scope of(StreamId stream) {
    return new Scope(stream.namespace(), stream.application(), stream.program());
  }

  /** Reads {@code namespace[/application[/program]]}. */
  public static Scope parse(String text) {
    List<String> names = Splitter.on('/').splitToList(text);
    if (names.size() > 3 || names.contains("")) {
      throw new IllegalArgumentException(
          "Expected namespace[/application[/program]], got '" + text + "'");
    }
    // Scopes are kept in znodes, which overlong names would fill.
    StreamId checked =
        new StreamId(
            names.get(0), names.get(Math.min(1, names.size() - 1)), names.get(names.size() - 1));
    return new Scope(
        checked.namespace(), Iterables.get(names, 1, null), Iterables.get(names, 2, null));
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
