package io.logloom.master.cluster.programs;

import static java.util.Comparator.comparing;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.coordination.levels.Threshold;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The levels that the programs of a namespace or an application, or one program, start with. */
public final class Preferences {
  /** Keeps the document within a znode, even with long names. */
  private static final int MAX_PREFERENCES = 1_000;

  /** One preference, as it is stored. */
  public record Preference(String scope, String key, Threshold value) {}

  /** By scope and key, which puts a scope before the narrower ones in it. */
  private record Stored(List<Preference> preferences) {}

  private final Znode<Stored> znode;

  public Preferences(Coordination coordination) {
    this.znode = new Znode<>(coordination, "/preferences", new Stored(List.of()));
  }

  public List<Preference> all() throws IOException {
    znode.coordination().catchUp();
    return znode.read().preferences();
  }

  /** Those that bear on any program in the scope: its own, and the wider and narrower ones. */
  public List<Preference> around(Scope scope) throws IOException {
    String path = scope + "/";
    return all().stream()
        .filter(each -> path.startsWith(each.scope() + "/") || each.scope().startsWith(path))
        .toList();
  }

  /** For each logger, the level that was asked for, or else the narrowest preference. */
  Map<String, Threshold> levelsAtLaunch(StreamId stream, List<LoggerLevel> asked)
      throws IOException {
    Stream<LoggerLevel> preferred =
        around(Scope.of(stream)).stream()
            .map(each -> new LoggerLevel(LevelKeys.loggerOf(each.key()), each.value()));
    return LoggerLevel.byLogger(Stream.concat(preferred, asked.stream()).toList());
  }

  public void set(Scope scope, Map<String, Threshold> levels) throws IOException {
    update(
        all -> {
          all.removeIf(each -> isFor(each, scope, levels.keySet()));
          levels.forEach(
              (logger, level) ->
                  all.add(new Preference(scope.toString(), LevelKeys.keyOf(logger), level)));
        });
  }

  /** Removes the scope's own preferences for these loggers, or for any if none is named. */
  public void reset(Scope scope, List<String> loggers) throws IOException {
    update(
        all ->
            all.removeIf(
                each ->
                    loggers.isEmpty()
                        ? each.scope().equals(scope.toString())
                        : isFor(each, scope, loggers)));
  }

  private static boolean isFor(Preference preference, Scope scope, Collection<String> loggers) {
    return preference.scope().equals(scope.toString())
        && loggers.contains(LevelKeys.loggerOf(preference.key()));
  }

  private void update(Consumer<List<Preference>> edit) throws IOException {
    znode.update(
        stored -> {
          List<Preference> all = new ArrayList<>(stored.preferences());
          edit.accept(all);
          if (all.size() > MAX_PREFERENCES) {
            throw new IllegalArgumentException(
                "There can be at most " + MAX_PREFERENCES + " preferences; reset some first");
          }
          all.sort(comparing(Preference::scope).thenComparing(Preference::key));
          return new Stored(all);
        });
  }
}
