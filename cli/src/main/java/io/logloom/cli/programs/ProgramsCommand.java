package io.logloom.cli.programs;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.ProgramsApi.Exit;
import io.logloom.client.api.ProgramsApi.Run;
import io.logloom.client.api.ProgramsApi.RunList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "programs",
    description = "Lists, describes and stops the programs that 'run' started.")
public final class ProgramsCommand {
  static final String TARGET = "namespace/application/program, a run id or a YARN application id";

  @Command(name = "list", description = "Shows the runs that go on, and the last that ended.")
  void list(
      @Mixin MasterOptions master,
      @Mixin FormatOption format,
      @Parameters(
              arity = "0..1",
              paramLabel = "SCOPE",
              description = "namespace[/application[/program]]")
          @Nullable String scope,
      @Option(names = "--ended", paramLabel = "N", description = "How many; the default is 20.")
          @Nullable Integer ended) {
    Query query = new Query().add("target", scope).add("ended", ended);
    JsonObject answer = master.client().get("/v3/runs", query);
    Table table = new Table("STREAM", "RUN", "STATUS", "INSTANCES", "STARTED", "APPLICATION");
    for (Run run : answer.as(RunList.class).runs()) {
      table.add(
          run.stream(),
          run.run(),
          run.status(),
          run.instances(),
          run.startedAt(),
          run.application());
    }
    format.print(answer.objects("runs"), table, "There are no runs.");
  }

  @Command(name = "status", description = "Describes a run, or a program's newest run.")
  void status(
      @Mixin MasterOptions master,
      @Mixin FormatOption format,
      @Parameters(paramLabel = "TARGET", description = TARGET) String target) {
    Query query = new Query().add("target", target).add("ended", 1);
    List<JsonObject> runs = master.client().get("/v3/runs", query).objects("runs");
    if (runs.isEmpty()) {
      throw badInput("There is no run of " + target + "; see 'logloom programs list'");
    }
    format.print(runs.get(0), Run.class, ProgramsCommand::describe);
  }

  @Command(name = "stop", description = "Stops a run, or all of a program's, and waits for that.")
  void stop(
      @Mixin MasterOptions master,
      @Parameters(paramLabel = "TARGET", description = TARGET) String target) {
    Query query = new Query().add("target", target);
    RunList stopped = master.client().post("/v3/runs/stop", query, RunList.class);
    stopped.runs().forEach(run -> println(summary(run)));
  }

  private static String describe(Run run) {
    StringBuilder text = new StringBuilder(summary(run));
    text.append("\nStarted: ").append(run.startedAt());
    text.append(run.application() == null ? "" : " as " + run.application());
    text.append("\nInstances: ").append(run.instances());
    for (Exit exit : run.exits()) {
      text.append("\nInstance %s ended with status %s".formatted(exit.instance(), exit.status()));
      text.append(exit.container() == null ? "" : " in " + exit.container());
    }
    if (!run.reason().isEmpty()) {
      text.append("\nReason: ").append(run.reason());
    }
    return text.toString();
  }

  private static String summary(Run run) {
    return "Run %s of %s: %s".formatted(run.run(), run.stream(), run.status());
  }
}
