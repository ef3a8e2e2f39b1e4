package io.logloom.search;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.logloom.core.event.Scope;
import io.logloom.search.plan.Target;
import io.logloom.search.query.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A target or scope of which no logs are known.
 *
 * @param message says so, with the nearest name that is known
 * @param isTypo whether that name is so close that it was surely meant. Any other target may be one
 *     that is about to log
 */
public record UnknownTarget(String message, boolean isTypo) {
  private static final Splitter NAMES = Splitter.on('/');
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  public static boolean isKnown(String target, KnownStreams known) {
    return Target.parse(target) instanceof Target.Yarn yarn
        ? known.hasYarnApplication(yarn.application())
        : known.streams().stream().anyMatch(Scope.parse(target)::contains);
  }

  /** Nothing if it is known. */
  public static Optional<UnknownTarget> among(String target, KnownStreams known) {
    if (isKnown(target, known)) {
      return Optional.empty();
    }
    if (Target.parse(target) instanceof Target.Yarn yarn) {
      // Ids are counted up, so the next job's is always close to the last one's.
      Stream<String> ids = known.yarnApplications();
      return Optional.of(of(target, known, false, Spelling.nearest(yarn.application(), ids)));
    }
    Set<String> scopes =
        known.streams().stream()
            .flatMap(
                stream ->
                    Stream.of(
                        stream.namespace(),
                        stream.namespace() + "/" + stream.application(),
                        stream.toString()))
            .collect(toSet());
    Optional<String> meant =
        Spelling.nearest(target, scopes.stream().filter(misspeltAs(target)))
            .or(() -> Optional.of("default/" + target).filter(scopes::contains));
    String ending = "/" + target.substring(target.lastIndexOf('/') + 1);
    Optional<String> nearest =
        meant
            .or(() -> Spelling.nearest(target, scopes.stream().filter(it -> it.startsWith(target))))
            .or(() -> Spelling.nearest(target, scopes.stream().filter(it -> it.endsWith(ending))))
            .or(() -> Spelling.nearest(target, scopes.stream()));
    return Optional.of(of(target, known, meant.isPresent(), nearest));
  }

  private static UnknownTarget of(
      String target, KnownStreams known, boolean isClose, Optional<String> nearest) {
    String finding =
        known.isComplete()
            ? "No logs of '%s' are known".formatted(target)
            : "No logs of '%s' are among what could be read".formatted(target);
    String advice =
        nearest
            .map(
                name ->
                    isClose ? "; did you mean '" + name + "'?" : "; the nearest is '" + name + "'")
            .orElse("");
    return new UnknownTarget(finding + advice, isClose && known.isComplete());
  }

  /** Accepts scopes of the same depth, each of whose names is the target's or close to it. */
  private static Predicate<String> misspeltAs(String target) {
    List<Predicate<String>> parts = NAMES.splitToStream(target).map(UnknownTarget::meant).toList();
    return scope -> {
      List<String> names = NAMES.splitToList(scope);
      return names.size() == parts.size()
          && IntStream.range(0, names.size()).allMatch(i -> parts.get(i).test(names.get(i)));
    };
  }

  /** Names that differ only in digits, as load-07 and load-08 do, are of different things. */
  private static Predicate<String> meant(String typed) {
    return Spelling.closeTo(typed)
        .and(
            name ->
                name.equals(typed) || !DIGITS.removeFrom(name).equals(DIGITS.removeFrom(typed)));
  }
}
