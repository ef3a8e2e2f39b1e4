package io.logloom.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What Hadoop's {@code yarn logs} prints for a job, without blank lines and markers. It compares
 * these lines with stored events, and uses none of Logloom's parsers for that.
 */
record YarnLogs(List<Line> lines) {
  /**
   * What an event has apart from its text: the headers of MapReduce, Spark and YARN's diagnostics,
   * and those of {@code java.util.logging}, which end on their second line.
   */
  private static final Pattern HEADER =
      Pattern.compile(
          """
          ^(\\d{4}-\\d\\d-\\d\\d\\ [\\d:,]{12}\\ [A-Z]+\\ \\[.*?]\\ \\S+:
          |\\d\\d/\\d\\d/\\d\\d\\ [\\d:]{8}\\ [A-Z]+\\ \\S+:
          |\\w{3}\\ \\d\\d,\\ \\d{4}\\ [\\d:]+\\h[AP]M\\ .*
          |\\[\\d{4}-\\d\\d-\\d\\d\\ [\\d:.]{12}]
          |(INFO|WARNING|SEVERE):)
          """,
          Pattern.COMMENTS);

  private static final Pattern REDACTED = Pattern.compile("\\[redacted:[^]]+]");

  /** The loggers of events whose lines had no header. */
  private static final Set<String> PRINTED = Set.of("", "stdout", "stderr");

  record Line(String container, String file, String text) {}

  /** Lines as {@code CONTAINER TEXT}: those that are not stored, and those stored too often. */
  record Difference(Multiset<String> lost, Multiset<String> extra) {}

  static YarnLogs of(Hadoop hadoop, String id) throws IOException {
    String dump =
        hadoop.run("org.apache.hadoop.yarn.client.cli.LogsCLI", "-applicationId", id).out();
    List<Line> lines = new ArrayList<>();
    String container = "";
    String file = "";
    boolean inContents = false;
    for (String line : dump.lines().filter(text -> !text.isBlank()).toList()) {
      if (inContents) {
        inContents = !line.equals("End of LogType:" + file);
        if (inContents && !file.startsWith(".logloom-")) {
          lines.add(new Line(container, file, line));
        }
      } else if (line.startsWith("Container: ")) {
        container = line.substring("Container: ".length(), line.indexOf(" on "));
      } else if (line.startsWith("LogType:")) {
        file = line.substring("LogType:".length());
      } else {
        inContents = line.equals("LogContents:");
      }
    }
    assertThat(lines).as("The lines of %s", id).isNotEmpty();
    return new YarnLogs(lines);
  }

  YarnLogs only(Predicate<Line> wanted) {
    return new YarnLogs(lines.stream().filter(wanted).toList());
  }

  /** A stored line with a redacted value stands for one line that has any value there. */
  Difference compareWith(List<JsonNode> events) {
    Multiset<String> expected = LinkedHashMultiset.create();
    lines.forEach(line -> add(expected, line.container, line.text));
    Multiset<String> stored = linesOf(events);
    Multiset<String> lost = LinkedHashMultiset.create(Multisets.difference(expected, stored));
    Multiset<String> extra = LinkedHashMultiset.create();
    for (String line : Multisets.difference(stored, expected)) {
      Stream<String> originals =
          REDACTED.matcher(line).find() ? lost.stream().filter(redactedTo(line)) : Stream.empty();
      originals.findFirst().ifPresentOrElse(lost::remove, () -> extra.add(line));
    }
    return new Difference(lost, extra);
  }

  static Multiset<String> linesOf(List<JsonNode> events) {
    Multiset<String> lines = LinkedHashMultiset.create();
    for (JsonNode event : events) {
      textOf(event).lines().forEach(text -> add(lines, event.path("container").asText(), text));
    }
    return lines;
  }

  /** A stack trace that is printed has its first line as its message too. */
  private static String textOf(JsonNode event) {
    String message = event.path("message").asText();
    String trace = event.path("throwable").asText("");
    boolean repeats =
        PRINTED.contains(event.path("logger").asText("")) && trace.startsWith(message + "\n");
    return repeats ? trace : message + "\n" + trace;
  }

  private static void add(Multiset<String> lines, String container, String line) {
    String text = HEADER.matcher(line).replaceFirst("").strip();
    if (!text.isEmpty()) {
      lines.add(container + " " + text);
    }
  }

  private static Predicate<String> redactedTo(String line) {
    return Pattern.compile(
            Stream.of(REDACTED.split(line, -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("\\S+")))
        .asMatchPredicate();
  }
}
