package io.logloom.cli.cluster;

import static java.util.stream.Collectors.joining;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Table;
import io.logloom.cli.pipelines.PipelineTable;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "status", description = "Shows the savers, their partitions and their lag.")
public final class StatusCommand extends MasterCommand implements Runnable {
  @Mixin final FormatOption format = new FormatOption();

  @Override
  public void run() {
    JsonObject answer = master.client().get("/v3/status", new Query());
    format.print(answer, Status.class, StatusCommand::describe);
  }

  private static String describe(Status status) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Log savers: %s, %d of %d running%s"
            .formatted(
                status.status(),
                status.savers().size(),
                status.requested(),
                status.application() == null ? "" : " in " + status.application()));
    Status.Harvest harvest = status.harvest();
    if (harvest != null) {
      lines.add(
          "Harvesters: %d of %d running; jobs awaited: %d, failed: %d"
              .formatted(
                  harvest.harvesters().size(),
                  harvest.requested(),
                  harvest.awaited(),
                  harvest.failed()));
    }
    status.problems().forEach(problem -> lines.add("Problem: " + problem));
    for (Status.Gap gap : status.gaps()) {
      String state = gap.acknowledged() ? "acknowledged" : "not acknowledged";
      // A master of 0.1.0 gives gaps no id.
      String id = gap.id() == null ? "" : " (id %s, %s)".formatted(gap.id(), state);
      lines.add(
          "Gap in partition %s, from %s to %s: %s%s"
              .formatted(gap.partition(), gap.from(), gap.until(), gap.reason(), id));
    }
    for (Status.Partition partition : status.partitions()) {
      if (partition.lastBadRecord() != null) {
        lines.add(
            "Last bad record of partition %s: %s"
                .formatted(partition.partition(), partition.lastBadRecord()));
      }
    }
    for (Status.Agent agent : status.agents()) {
      agent.problems().forEach(problem -> lines.add("Agent on " + agent.host() + ": " + problem));
    }
    for (Table table :
        List.of(
            savers(status),
            collectors(status),
            harvesters(harvest),
            partitions(status),
            PipelineTable.of(status.pipelines()),
            agents(status))) {
      if (!table.isEmpty()) {
        lines.add("\n" + table);
      }
    }
    return String.join("\n", lines);
  }

  private static Table savers(Status status) {
    Table table = new Table("SAVER", "CONTAINER", "HOST", "PID", "PARTITIONS");
    for (Status.Saver saver : status.savers()) {
      String partitions = saver.partitions().stream().map(String::valueOf).collect(joining(","));
      table.add(saver.instance(), saver.container(), saver.host(), saver.pid(), partitions);
    }
    return table;
  }

  private static Table collectors(Status status) {
    Table table =
        new Table("COLLECTOR", "CONTAINER", "SYSLOG", "EVENTS", "REFUSED REQUESTS", "DROPPED");
    for (Status.Collector collector : status.collectors()) {
      table.add(
          collector.url(),
          collector.container(),
          collector.syslog().isEmpty() ? null : String.join(",", collector.syslog()),
          collector.events(),
          collector.refusedRequests(),
          collector.droppedEvents());
    }
    return table;
  }

  private static Table harvesters(Status.@Nullable Harvest harvest) {
    Table table = new Table("HARVESTER", "CONTAINER", "HOST", "PID");
    if (harvest != null) {
      harvest
          .harvesters()
          .forEach(each -> table.add(each.instance(), each.container(), each.host(), each.pid()));
    }
    return table;
  }

  private static Table partitions(Status status) {
    Table table =
        new Table("PARTITION", "SAVER", "UNSAVED EVENTS", "LAG (S)", "DROPPED", "BAD RECORDS");
    for (Status.Partition partition : status.partitions()) {
      table.add(
          partition.partition(),
          partition.saver(),
          partition.lagEvents(),
          String.format(Locale.ROOT, "%.1f", partition.lagSeconds()),
          partition.droppedEvents(),
          partition.badRecords());
    }
    return table;
  }

  private static Table agents(Status status) {
    Table table = new Table("AGENT", "PID", "FILES", "UNSENT BYTES", "LAST SEEN");
    for (Status.Agent agent : status.agents()) {
      String lastSeen = agent.lastSeen() + (agent.silent() ? " (silent)" : "");
      table.add(agent.host(), agent.pid(), agent.files(), agent.unsentBytes(), lastSeen);
    }
    return table;
  }
}
