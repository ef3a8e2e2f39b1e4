package io.logloom.cli.programs;

import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Levels;
import io.logloom.client.api.ProgramsApi;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "level",
    description = "Shows, sets or resets the log levels of a running program, job or service.")
public final class LevelCommand extends MasterCommand implements Runnable {
  @Mixin final FormatOption format = new FormatOption();

  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "master, log.saver, last, a job's name, " + ProgramsCommand.TARGET)
  String target = "";

  @Parameters(
      index = "1..*",
      paramLabel = "[LOGGER=]LEVEL",
      description = "TRACE, DEBUG, INFO, WARN, ERROR, FATAL or OFF. The default logger is ROOT.")
  List<String> words = new ArrayList<>();

  @Option(names = "--for", paramLabel = "TIME", description = "Undoes it after, say, 10m.")
  @Nullable String duration;

  @Option(names = "--reset", description = "Undoes what was set for the LOGGERs named, or for all.")
  boolean reset;

  @Override
  public void run() {
    List<JsonObject> rows = ask().stream().map(Levels.Level::json).toList();
    Table table = new Table("LOGGER", "LEVEL", "ORIGIN", "UNTIL", "RUN");
    for (JsonObject json : rows) {
      ProgramsApi.Level row = json.as(ProgramsApi.Level.class);
      table.add(row.logger(), row.level(), row.origin(), row.until(), row.run());
    }
    format.print(rows, table, "No levels are set; those of its own configuration apply.");
  }

  private List<Levels.Level> ask() {
    if (duration != null && (reset || words.isEmpty())) {
      throw badInput("--for goes with a level to set, as in 'DEBUG --for 10m'");
    }
    Levels levels = master.logloom().levels().withNotesTo(Notices::note);
    if (reset) {
      return levels.reset(target, words);
    }
    return words.isEmpty() ? levels.of(target) : levels.set(target, words, duration);
  }
}
