package io.logloom.master.cdap.metrics;

import com.google.common.collect.Maps;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Scope;
import io.logloom.record.Level;
import io.logloom.store.counts.Series;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The tags that select series in a request, and the CDAP names under which a series is found.
 *
 * <p>Only events from CDAP's appender say what type their program is. Any other program matches
 * every type, so {@code service:Billing} and {@code worker:Billing} both find it.
 */
record Tags(Map<String, String> values) {
  private static final String ANY = "*";
  private static final String SYSTEM = "system";
  private static final List<String> TYPES =
      List.of("workflow", "service", "worker", "mapreduce", "spark");
  private static final List<String> NAMES =
      Stream.of(
              List.of("namespace", "app", "component", "program"),
              TYPES,
              List.of("run", "wfr", "handler", "instance"))
          .flatMap(List::stream)
          .toList();

  /** A tag as a search answers it. */
  record Tag(String name, String value) {}

  Tags {
    values.keySet().forEach(Tags::checkName);
  }

  /** Reads {@code name:value} pairs. */
  static Tags parse(List<String> pairs) {
    Map<String, String> values = new TreeMap<>();
    for (String pair : pairs) {
      String[] parts = pair.split(":", 2);
      if (parts.length < 2 || values.putIfAbsent(parts[0], parts[1]) != null) {
        throw new IllegalArgumentException(
            "A tag is name:value, and each name is given once; got '" + pair + "'");
      }
    }
    return new Tags(values);
  }

  static void checkName(String name) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "There is no tag '%s'; the tags are %s".formatted(name, String.join(", ", NAMES)));
    }
  }

  static String metricName(Series series, Level level) {
    return (isSystem(series) ? "system.services.log." : "system.app.log.")
        + level.name().toLowerCase(Locale.ROOT);
  }

  /** Empty if the series has no such tag. */
  static String valueOf(Series series, String name) {
    String program = series.stream().program();
    return switch (name) {
      case "namespace" -> series.stream().namespace();
      case "app" -> series.stream().application();
      case "program" -> program;
      case "component" -> isSystem(series) ? program : "";
      case "run" -> series.run();
      case "wfr" -> series.tags().containsKey("workflow") ? series.run() : "";
      case "instance" -> series.instance();
      default ->
          TYPES.contains(name) && isOfAnyType(series)
              ? program
              : series.tags().getOrDefault(name, "");
    };
  }

  /** As much of a namespace, application and program as they name. */
  Optional<Scope> scope() {
    Map<String, String> named = Maps.filterValues(values, value -> !value.equals(ANY));
    String application = named.get("app");
    return Optional.ofNullable(named.get("namespace"))
        .map(
            namespace ->
                new Scope(
                    namespace, application, application == null ? null : named.get("program")));
  }

  boolean select(Series series) {
    return values.keySet().stream().allMatch(name -> allows(name, series));
  }

  /** False only if no event from there can be selected. */
  boolean maySelect(Origin origin) {
    Series series = new Series(origin.stream(), origin.run(), origin.instance(), Map.of());
    return Stream.of("namespace", "app", "component", "program", "run", "instance")
        .allMatch(name -> allows(name, series));
  }

  /** The first tag of the series, from the widest to the narrowest, that is not among these. */
  Optional<Tag> next(Series series) {
    List<String> path = new ArrayList<>(List.of("namespace"));
    if (isSystem(series)) {
      path.add("component");
    } else {
      path.add("app");
      if (!isOfAnyType(series)) {
        path.addAll(TYPES);
      } else if (Collections.disjoint(values.keySet(), TYPES)) {
        path.add("program");
      }
    }
    path.addAll(List.of("run", "handler", "instance"));
    return path.stream()
        .filter(name -> !values.containsKey(name))
        .map(name -> new Tag(name, valueOf(series, name)))
        .filter(tag -> !tag.value().isEmpty())
        .findFirst();
  }

  private boolean allows(String name, Series series) {
    String wanted = values.getOrDefault(name, ANY);
    return wanted.equals(ANY) || wanted.equals(valueOf(series, name));
  }

  private static boolean isSystem(Series series) {
    return series.stream().namespace().equals(SYSTEM);
  }

  private static boolean isOfAnyType(Series series) {
    return !isSystem(series) && Collections.disjoint(series.tags().keySet(), TYPES);
  }
}
