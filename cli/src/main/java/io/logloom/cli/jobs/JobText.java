package io.logloom.cli.jobs;

import static java.util.stream.Collectors.joining;

import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.Table;
import io.logloom.client.api.JobsApi.Attempt;
import io.logloom.client.api.JobsApi.Container;
import io.logloom.client.api.JobsApi.Job;
import io.logloom.client.api.JobsApi.JobDetails;
import io.logloom.client.api.JobsApi.LogFile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jobs as text. */
final class JobText {
  /** Hive names a job after its query. */
  private static final int LISTED_NAME_LENGTH = 60;

  private JobText() {}

  static Table table(List<Job> jobs) {
    Table table =
        new Table(
            "ID", "NAME", "USER", "QUEUE", "TYPE", "STATE", "STARTED", "TOOK", "ERRORS", "SIZE");
    for (Job job : jobs) {
      table.add(
          job.id(),
          orNull(shortened(job.name())),
          job.user(),
          orNull(job.queue()),
          orNull(job.type()),
          job.state(),
          job.started(),
          took(job),
          Quantities.count(job.errors()),
          Quantities.size(job.bytes()));
    }
    return table;
  }

  static String of(JobDetails details) {
    Job job = details.job();
    Table facts = new Table(job.id(), job.state());
    facts.add("Name", orNull(job.name()));
    facts.add("User", job.user());
    facts.add("Queue", orNull(job.queue()));
    facts.add("Type", orNull(job.type()));
    facts.add("Tags", orNull(String.join(", ", job.tags())));
    facts.add("Started", job.started());
    facts.add("Took", took(job));
    facts.add("Namespace", job.namespace());
    facts.add(
        "Logs",
        "%s events, %s errors, %s"
            .formatted(
                Quantities.count(job.events()),
                Quantities.count(job.errors()),
                Quantities.size(job.bytes())));
    String problem = details.harvestProblem();
    facts.add("Harvest", job.logs() + (problem == null ? "" : ": " + problem));
    StringJoiner sections = new StringJoiner("\n\n").add(facts.toString());
    if (details.diagnostics() != null) {
      sections.add("Diagnostics\n" + details.diagnostics().indent(2).stripTrailing());
    }
    Stream.of(attempts(details.attempts()), containers(details.containers()))
        .filter(table -> !table.isEmpty())
        .forEach(table -> sections.add(table.toString()));
    return sections.toString();
  }

  private static Table attempts(List<Attempt> attempts) {
    Table table = new Table("ATTEMPT", "CONTAINER", "HOST", "DIAGNOSTICS");
    for (Attempt attempt : attempts) {
      String diagnostics = attempt.diagnostics();
      table.add(
          attempt.id(),
          attempt.container(),
          attempt.host(),
          diagnostics == null ? null : diagnostics.lines().findFirst().orElse(null));
    }
    return table;
  }

  private static Table containers(List<Container> containers) {
    Table table = new Table("CONTAINER", "HOST", "EVENTS", "ERRORS", "FILES");
    for (Container container : containers) {
      table.add(
          container.id() + (container.isMaster() ? " (AM)" : ""),
          container.host(),
          Quantities.count(container.events()),
          Quantities.count(container.errors()),
          container.files().stream().map(LogFile::name).collect(joining(" ")));
    }
    return table;
  }

  private static @Nullable String took(Job job) {
    if (job.finished() == null) {
      return null;
    }
    return Quantities.duration(
        Duration.between(Instant.parse(job.started()), Instant.parse(job.finished())));
  }

  private static String shortened(String name) {
    return name.codePointCount(0, name.length()) <= LISTED_NAME_LENGTH
        ? name
        : name.substring(0, name.offsetByCodePoints(0, LISTED_NAME_LENGTH - 3)) + "...";
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
