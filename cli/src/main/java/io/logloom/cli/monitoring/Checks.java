package io.logloom.cli.monitoring;

import static java.util.stream.Collectors.joining;

import io.logloom.cli.monitoring.CheckResult.State;
import io.logloom.client.LogloomClient;
import io.logloom.client.Metrics;
import io.logloom.client.Query;
import io.logloom.client.ReadRequest;
import io.logloom.client.api.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What there is to check. */
record Checks(LogloomClient logloom) {
  private static final List<String> SCOPE_TAGS = List.of("namespace", "app", "program");
  private static final List<String> ERROR_METRICS =
      Stream.of("system.app.log.", "system.services.log.")
          .flatMap(prefix -> Stream.of(prefix + "error", prefix + "fatal"))
          .toList();

  CheckResult services() {
    return allAre("OK", logloom.services().statuses(), "services_ok");
  }

  /** A program is {@code Application.Program}, or has a slash there if its names have dots. */
  CheckResult programs(String namespace, List<String> programs) {
    Map<String, String> states = new LinkedHashMap<>();
    for (String program : programs) {
      String[] names = program.split(program.contains("/") ? "/" : "\\.", 2);
      if (names.length < 2 || names[0].isEmpty() || names[1].isEmpty()) {
        return CheckResult.unknown("A program is Application.Program, got '" + program + "'");
      }
      states.put(
          program,
          logloom.services().programStatus(namespace, names[0], names[1]).orElse("NOT_FOUND"));
    }
    return allAre("RUNNING", states, "programs_running");
  }

  CheckResult lag(Thresholds limits) {
    Status status = logloom.master().get("/v3/status", new Query(), Status.class);
    List<Status.Partition> partitions = status.partitions();
    if (partitions.isEmpty()) {
      return CheckResult.unknown("No lag is known: " + String.join("; ", status.problems()));
    }
    long seconds =
        partitions.stream()
            .mapToLong(partition -> Math.round(partition.lagSeconds()))
            .max()
            .orElseThrow();
    long events = partitions.stream().mapToLong(Status.Partition::lagEvents).sum();
    CheckResult lag = limits.judge("lag", seconds, "s", "saving is " + seconds + " s behind");
    return new CheckResult(
        lag.state(), lag.text(), lag.performance() + " unsaved=" + events + ";;;0");
  }

  /** The scope is a namespace, application and program, or fewer. */
  CheckResult errors(Thresholds limits, List<String> scope, Duration window) {
    if (scope.size() > SCOPE_TAGS.size() || scope.contains("")) {
      return CheckResult.unknown("--in takes namespace[/application[/program]]");
    }
    Map<String, String> tags = new HashMap<>();
    for (int i = 0; i < scope.size(); i++) {
      tags.put(SCOPE_TAGS.get(i), scope.get(i));
    }
    // By the master's clock; and to the second for as long as seconds are kept.
    String start = "now-" + window.toSeconds() + "s";
    String resolution = window.toHours() < 2 ? "1s" : "1m";
    Map<String, String> range = Map.of("start", start, "end", "now", "resolution", resolution);
    Metrics.Answer answer = logloom.metrics().query(ERROR_METRICS, tags, List.of(), range);
    if (answer.sum() == 0 && !scope.isEmpty()) {
      // A mistyped scope would pass for ever. A search in it fails, and names the nearest.
      logloom.count(new ReadRequest().in(String.join("/", scope)).since("1s"));
    }
    String text = answer.sum() + " errors in " + window.toMinutes() + " min";
    return CheckResult.of(
        Stream.concat(
                Stream.of(limits.judge("errors", answer.sum(), "", text)),
                answer.notices().stream().map(CheckResult::unknown))
            .toList());
  }

  private static CheckResult allAre(String wanted, Map<String, String> states, String label) {
    long good = states.values().stream().filter(wanted::equals).count();
    boolean allGood = good == states.size();
    return new CheckResult(
        allGood ? State.OK : State.CRITICAL,
        states.entrySet().stream()
            .filter(each -> allGood || !each.getValue().equals(wanted))
            .map(each -> each.getKey() + "=" + each.getValue())
            .collect(joining(",")),
        label + "=" + good + ";;;0;" + states.size());
  }
}
