package io.logloom.cli.why;

import io.logloom.cli.common.Table;
import io.logloom.client.api.Excerpt;
import io.logloom.client.api.Explanation;
import io.logloom.client.api.Explanation.Cause;
import io.logloom.client.api.Explanation.FailedContainer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An explanation as text: the answer first, and then the evidence, the best of it first. */
final class WhyText {
  private static final int SHOWN = 5;
  private static final int SHOWN_DAEMON_LINES = 10;
  private static final int SHOWN_DIAGNOSTICS = 12;

  private final boolean full;
  private final List<String> lines = new ArrayList<>();

  WhyText(Explanation answer, boolean full) {
    this.full = full;
    lines.add(answer.application() + " " + answer.state() + about(answer));
    lines.add("");
    lines.add(answer.summary());
    if (answer.diagnostics() != null) {
      diagnostics(answer.diagnostics());
    }
    containers(answer.containers());
    causes(answer.causes(), answer.state() == Explanation.State.SUCCEEDED);
    daemonLines(answer.nodeManager());
    if (answer.lastGoodRun() != null) {
      heading("To compare it with its last good run: logloom diff " + answer.application());
    }
  }

  private static String about(Explanation answer) {
    String source =
        switch (answer.stateFrom()) {
          case "yarn" -> "says YARN";
          case "run" -> "says the run's record";
          default -> "by its logs";
        };
    return Stream.of(
            Stream.of(source),
            Stream.ofNullable(answer.stream() != null ? answer.stream() : answer.name())
                .map(name -> name.replace("\n", "\\n")),
            Stream.ofNullable(answer.user()).map(user -> "user " + user),
            Stream.ofNullable(answer.finished()).map(time -> "ended " + time))
        .flatMap(part -> part)
        .collect(Collectors.joining(", ", " (", ")"));
  }

  private void diagnostics(String text) {
    heading("Diagnostics");
    indent(first(text.lines().filter(line -> !line.isBlank()).toList(), SHOWN_DIAGNOSTICS), 2);
  }

  private void containers(List<FailedContainer> containers) {
    if (containers.isEmpty()) {
      return;
    }
    heading("Failed containers");
    Table table = new Table("TIME", "CONTAINER", "HOST", "EXIT", "");
    for (FailedContainer container : containers) {
      table.add(
          Objects.toString(container.time(), "?"),
          container.id(),
          Objects.toString(container.host(), "?"),
          Objects.toString(container.exitCode(), "?"),
          Objects.toString(container.meaning(), ""));
    }
    indent(first(table.toString().lines().toList(), SHOWN + 1), 2);
  }

  private void causes(List<Cause> causes, boolean succeeded) {
    if (!causes.isEmpty()) {
      heading(succeeded ? "Errors that it survived" : "Errors, the likeliest cause first");
    }
    int shown = full ? causes.size() : Math.min(causes.size(), SHOWN);
    for (int i = 0; i < shown; i++) {
      Cause cause = causes.get(i);

      lines.add(
          "  %d. %s%s".formatted(i + 1, cause.followOn() ? "(follow-on) " : "", cause.cause()));
      Excerpt example = cause.example();
      lines.add(
          "     %s, first at %s%s"
              .formatted(
                  occurrences(cause),
                  cause.first(),
                  example.container() == null ? "" : ", logged by " + example.container()));
      if (full || i == 0) {
        indent(trace(example, cause.cause()), 5);
      }
    }
    if (shown < causes.size()) {
      indent(List.of(more(causes.size() - shown)), 2);
    }
  }

  private static String occurrences(Cause cause) {
    long containers = cause.containers();
    return (cause.count() == 1 ? "once" : cause.count() + " times")
        + (containers > 1 ? " in " + containers + " containers" : "");
  }

  /** All of it, or the frames of its deepest cause. */
  private List<String> trace(Excerpt example, String cause) {
    List<String> trace = Objects.toString(example.throwable(), "").lines().toList();
    if (full) {
      return trace.isEmpty() || !trace.get(0).equals(example.message())
          ? Stream.concat(example.message().lines(), trace.stream()).toList()
          : trace;
    }
    int title = trace.size() - 1;
    while (title >= 0 && !trace.get(title).endsWith(cause)) {
      title--;
    }
    List<String> own = frames(trace.subList(title + 1, trace.size()));
    // A trace leaves out the frames that a cause shares with the exception around it.
    return first(own.isEmpty() ? frames(trace) : own, SHOWN);
  }

  private static List<String> frames(List<String> trace) {
    return trace.stream().map(String::strip).filter(line -> line.matches("(at|File) .*")).toList();
  }

  private void daemonLines(List<Excerpt> events) {
    if (events.isEmpty()) {
      return;
    }
    heading("NodeManager and ResourceManager");
    List<Excerpt> warnings =
        events.stream().filter(event -> event.level().matches("WARN|ERROR|FATAL")).toList();
    List<Excerpt> shown = full || warnings.isEmpty() ? events : warnings;
    indent(first(shown.stream().map(this::daemonLine).toList(), SHOWN_DAEMON_LINES), 2);
  }

  private String daemonLine(Excerpt event) {
    String host = Objects.toString(event.host(), "?");
    String message = full ? event.message() : event.message().lines().findFirst().orElse("");
    return String.join(" ", event.timestamp(), event.level(), host + ":", message);
  }

  private List<String> first(List<String> all, int count) {
    return full || all.size() <= count + 1
        ? all
        : Stream.concat(all.stream().limit(count), Stream.of(more(all.size() - count))).toList();
  }

  private static String more(int count) {
    return "... and " + count + " more, with --full";
  }

  private void heading(String text) {
    lines.add("");
    lines.add(text);
  }

  private void indent(List<String> texts, int spaces) {
    texts.forEach(text -> lines.add(" ".repeat(spaces) + text));
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
