package io.logloom.cli.monitoring;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;

/** What one check found: a state, a few words, and Nagios's performance data. */
record CheckResult(State state, String text, String performance) {
  /** From harmless to grave. What is known to be wrong outranks what is not known. */
  enum State {
    OK(0),
    UNKNOWN(3),
    WARNING(1),
    CRITICAL(2);

    final int exitStatus;

    State(int exitStatus) {
      this.exitStatus = exitStatus;
    }
  }

  static CheckResult unknown(String why) {
    return new CheckResult(State.UNKNOWN, why, "");
  }

  /** The gravest state, with the gravest words first. */
  static CheckResult of(List<CheckResult> all) {
    List<CheckResult> sorted =
        all.stream().sorted(Comparator.comparing(CheckResult::state).reversed()).toList();
    return new CheckResult(
        sorted.get(0).state,
        sorted.stream().map(CheckResult::text).distinct().collect(joining("; ")),
        all.stream()
            .map(CheckResult::performance)
            .filter(data -> !data.isEmpty())
            .collect(joining(" ")));
  }

  /** Nagios reads one line, and takes what follows a bar for performance data. */
  String line() {
    return state
        + ": "
        + text.replaceAll("[|\\p{Cntrl}]", " ")
        + (performance.isEmpty() ? "" : " | " + performance);
  }
}
