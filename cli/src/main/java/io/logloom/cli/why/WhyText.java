package io.logloom.cli.why;

import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An explanation as text: the answer first, and then the evidence, the best of it first. */
final class WhyText {
  private static final int SHOWN = 5;
  private static final int SHOWN_DAEMON_LINES = 10;
  private static final int SHOWN_DIAGNOSTICS = 12;

  private final boolean full;
  private final List<String> lines = new ArrayList<>();

  WhyText(JsonObject answer, boolean full) {
    this.full = full;
    lines.add(answer.text("application") + " " + answer.text("state") + about(answer));
    lines.add("");
    lines.add(answer.text("summary"));
    answer.optionalText("diagnostics").ifPresent(this::diagnostics);
    containers(answer.objects("containers"));
    causes(answer.objects("causes"), answer.text("state").equals("SUCCEEDED"));
    daemonLines(answer.objects("nodeManager"));
  }

  private static String about(JsonObject answer) {
    String witness =
        switch (answer.text("stateFrom")) {
          case "yarn" -> "says YARN";
          case "run" -> "says the run's record";
          default -> "by its logs";
        };
    return Stream.of(
            Stream.of(witness),
            answer.optionalText("stream").or(() -> answer.optionalText("name")).stream(),
            answer.optionalText("user").map(user -> "user " + user).stream(),
            answer.optionalText("finished").map(time -> "ended " + time).stream())
        .flatMap(part -> part)
        .collect(Collectors.joining(", ", " (", ")"));
  }

  private void diagnostics(String text) {
    heading("Diagnostics");
    indent(first(text.lines().filter(line -> !line.isBlank()).toList(), SHOWN_DIAGNOSTICS), 2);
  }

  private void containers(List<JsonObject> containers) {
    if (containers.isEmpty()) {
      return;
    }
    heading("Failed containers");
    Table table = new Table("TIME", "CONTAINER", "HOST", "EXIT", "");
    for (JsonObject container : containers) {
      table.add(
          container.optionalText("time").orElse("?"),
          container.text("id"),
          container.optionalText("host").orElse("?"),
          container.optionalText("exitCode").orElse("?"),
          container.optionalText("meaning").orElse(""));
    }
    indent(first(table.toString().lines().toList(), SHOWN + 1), 2);
  }

  private void causes(List<JsonObject> causes, boolean survived) {
    if (!causes.isEmpty()) {
      heading(survived ? "Errors that it survived" : "Errors, the likeliest cause first");
    }
    int shown = full ? causes.size() : Math.min(causes.size(), SHOWN);
    for (int i = 0; i < shown; i++) {
      JsonObject cause = causes.get(i);
      boolean followOn = cause.text("followOn").equals("true");
      lines.add("  %d. %s%s".formatted(i + 1, followOn ? "(follow-on) " : "", cause.text("cause")));
      JsonObject example = cause.object("example").orElseThrow();
      lines.add(
          "     %s, first at %s%s"
              .formatted(
                  occurrences(cause),
                  cause.text("first"),
                  example.optionalText("container").map(id -> ", logged by " + id).orElse("")));
      if (full || i == 0) {
        indent(trace(example, cause.text("cause")), 5);
      }
    }
    if (shown < causes.size()) {
      indent(List.of(more(causes.size() - shown)), 2);
    }
  }

  private static String occurrences(JsonObject cause) {
    long containers = cause.number("containers");
    return (cause.number("count") == 1 ? "once" : cause.number("count") + " times")
        + (containers > 1 ? " in " + containers + " containers" : "");
  }

  /** All of it, or the frames of its deepest cause. */
  private List<String> trace(JsonObject example, String cause) {
    List<String> trace = example.optionalText("throwable").orElse("").lines().toList();
    if (full) {
      return trace.isEmpty() || !trace.get(0).equals(example.text("message"))
          ? Stream.concat(example.text("message").lines(), trace.stream()).toList()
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

  private void daemonLines(List<JsonObject> events) {
    if (events.isEmpty()) {
      return;
    }
    heading("NodeManager and ResourceManager");
    List<JsonObject> warnings =
        events.stream().filter(event -> event.text("level").matches("WARN|ERROR|FATAL")).toList();
    List<String> all =
        (full || warnings.isEmpty() ? events : warnings)
            .stream()
                .map(
                    event ->
                        String.join(
                            " ",
                            event.text("timestamp"),
                            event.text("level"),
                            event.optionalText("host").orElse("?") + ":",
                            full
                                ? event.text("message")
                                : event.text("message").lines().findFirst().orElse("")))
                .toList();
    indent(first(all, SHOWN_DAEMON_LINES), 2);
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
