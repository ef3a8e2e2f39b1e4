package io.logloom.cli.cluster;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.cli.pipelines.PipelineTable;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows the savers, their partitions and their lag.")
public final class StatusCommand implements Runnable {
  private static final String NONE = "-";

  @Mixin final MasterOptions master = new MasterOptions();

  @Option(names = "--format", paramLabel = "text|json", description = "The default is text.")
  Format format = Format.TEXT;

  @Override
  public void run() {
    JsonObject status = master.client().get("/v3/status", new Query());
    new StandardOutput().println(format == Format.JSON ? status.toString() : describe(status));
  }

  private static String describe(JsonObject status) {
    List<JsonObject> savers = status.objects("savers");
    List<String> lines = new ArrayList<>();
    lines.add(
        "Log savers: %s, %d of %d running%s"
            .formatted(
                status.text("status"),
                savers.size(),
                status.number("requested"),
                status.optionalText("application").map(id -> " in " + id).orElse("")));
    status.texts("problems").forEach(problem -> lines.add("Problem: " + problem));

    for (JsonObject gap : status.objects("gaps")) {
      lines.add(
          "Gap in partition %s, from %s to %s: %s (id %s, %s)"
              .formatted(
                  gap.text("partition"),
                  gap.text("from"),
                  gap.text("until"),
                  gap.text("reason"),
                  gap.text("id"),
                  Boolean.parseBoolean(gap.text("acknowledged"))
                      ? "acknowledged"
                      : "not acknowledged"));
    }

    Table saverTable = new Table("SAVER", "CONTAINER", "HOST", "PID", "PARTITIONS");
    for (JsonObject saver : savers) {
      saverTable.add(
          saver.text("instance"),
          saver.optionalText("container").orElse(NONE),
          saver.text("host"),
          saver.text("pid"),
          String.join(",", saver.texts("partitions")));
    }
    Table partitionTable =
        new Table("PARTITION", "SAVER", "UNSAVED EVENTS", "LAG (S)", "DROPPED", "BAD RECORDS");
    for (JsonObject partition : status.objects("partitions")) {
      partitionTable.add(
          partition.text("partition"),
          partition.optionalText("saver").orElse(NONE),
          partition.text("lagEvents"),
          String.format(Locale.ROOT, "%.1f", Double.parseDouble(partition.text("lagSeconds"))),
          partition.text("droppedEvents"),
          partition.text("badRecords"));
      partition
          .optionalText("lastBadRecord")
          .ifPresent(
              reason ->
                  lines.add(
                      "Last bad record of partition "
                          + partition.text("partition")
                          + ": "
                          + reason));
    }
    for (Table table :
        List.of(
            saverTable,
            collectorTable(status),
            partitionTable,
            PipelineTable.of(status.objects("pipelines")),
            agents(status, lines))) {
      if (!table.isEmpty()) {
        lines.add("\n" + table);
      }
    }
    return String.join("\n", lines);
  }

  /** Adds their problems to the lines. */
  private static Table agents(JsonObject status, List<String> lines) {
    Table table = new Table("AGENT", "PID", "FILES", "UNSENT BYTES", "LAST SEEN");
    for (JsonObject agent : status.objects("agents")) {
      String host = agent.text("host");
      table.add(
          host,
          agent.text("pid"),
          agent.text("files"),
          agent.text("unsentBytes"),
          agent.text("lastSeen") + (agent.text("silent").equals("true") ? " (silent)" : ""));
      for (String problem : agent.texts("problems")) {
        lines.add("Agent on " + host + ": " + problem);
      }
    }
    return table;
  }

  private static Table collectorTable(JsonObject status) {
    Table table =
        new Table("COLLECTOR", "CONTAINER", "SYSLOG", "EVENTS", "REFUSED REQUESTS", "DROPPED");
    for (JsonObject collector : status.objects("collectors")) {
      List<String> syslog = collector.texts("syslog");
      table.add(
          collector.text("url"),
          collector.optionalText("container").orElse(NONE),
          syslog.isEmpty() ? NONE : String.join(",", syslog),
          collector.text("events"),
          collector.text("refusedRequests"),
          collector.text("droppedEvents"));
    }
    return table;
  }
}
