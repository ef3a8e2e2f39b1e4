package io.logloom.cli.programs;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.MasterOptions;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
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

/** {@code logloom programs}. */
@Command(
    name = "programs",
    description = "Lists, describes and stops the programs that 'run' started.",
    subcommands = {
      ProgramsCommand.ListRuns.class,
      ProgramsCommand.Status.class,
      ProgramsCommand.Stop.class
    })
public final class ProgramsCommand {
  static final String TARGET = "namespace/application/program, a run id or a YARN application id";

  @Command(name = "list", description = "Shows the runs that go on, and the last that ended.")
  static final class ListRuns implements Runnable {
    @Mixin final MasterOptions master = new MasterOptions();
    @Mixin final ListOptions listing = new ListOptions();

    @Parameters(
        arity = "0..1",
        paramLabel = "SCOPE",
        description = "namespace[/application[/program]]")
    @Nullable String scope;

    @Option(names = "--ended", paramLabel = "N", description = "How many; the default is 20.")
    @Nullable Integer ended;

    @Override
    public void run() {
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
      listing.print(answer.objects("runs"), table, "There are no runs.");
    }
  }

  @Command(name = "status", description = "Describes a run, or a program's newest run.")
  static final class Status implements Runnable {
    @Mixin final MasterOptions master = new MasterOptions();
    @Mixin final ListOptions listing = new ListOptions();

    @Parameters(paramLabel = "TARGET", description = TARGET)
    String target = "";

    @Override
    public void run() {
      Query query = new Query().add("target", target).add("ended", 1);
      List<JsonObject> runs = master.client().get("/v3/runs", query).objects("runs");
      if (runs.isEmpty()) {
        throw new LogloomException(
            LogloomException.BAD_INPUT,
            "There is no run of " + target + "; see 'logloom programs list'");
      }
      JsonObject run = runs.get(0);
      new StandardOutput()
          .println(listing.format == Format.JSON ? run.toString() : describe(run.as(Run.class)));
    }

    private static String describe(Run run) {
      StringBuilder text = new StringBuilder(summary(run));
      text.append("\nStarted: ").append(run.startedAt());
      text.append(run.application() == null ? "" : " as " + run.application());
      text.append("\nInstances: ").append(run.instances());
      for (Exit exit : run.exits()) {
        text.append(
            "\nInstance %s ended with status %s%s"
                .formatted(
                    exit.instance(),
                    exit.status(),
                    exit.container() == null ? "" : " in " + exit.container()));
      }
      if (!run.reason().isEmpty()) {
        text.append("\nReason: ").append(run.reason());
      }
      return text.toString();
    }
  }

  @Command(name = "stop", description = "Stops a run, or all of a program's, and waits for that.")
  static final class Stop implements Runnable {
    @Mixin final MasterOptions master = new MasterOptions();

    @Parameters(paramLabel = "TARGET", description = TARGET)
    String target = "";

    @Override
    public void run() {
      RunList stopped =
          master.client().post("/v3/runs/stop", new Query().add("target", target), RunList.class);
      StandardOutput out = new StandardOutput();
      stopped.runs().forEach(run -> out.println(summary(run)));
    }
  }

  private static String summary(Run run) {
    return "Run %s of %s: %s".formatted(run.run(), run.stream(), run.status());
  }
}
