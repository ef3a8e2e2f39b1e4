package io.logloom.cli.programs;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.ProgramsApi.Preference;
import io.logloom.client.api.ProgramsApi.PreferenceList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preferences",
    description = "Shows, sets or resets the log levels that programs are launched with.")
public final class PreferencesCommand extends MasterCommand implements Runnable {
  @Mixin final FormatOption format = new FormatOption();

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "SCOPE",
      description = "namespace[/application[/program]]. The narrowest preference wins.")
  @Nullable String scope;

  @Parameters(
      index = "1..*",
      paramLabel = "KEY=LEVEL",
      description = "KEY is system.log.level, or system.log.level.LOGGER.")
  List<String> words = new ArrayList<>();

  @Option(names = "--reset", description = "Removes the scope's KEYs that are named, or all.")
  boolean reset;

  @Override
  public void run() {
    JsonObject answer = ask(new Query().add("scope", scope));
    Table table = new Table("SCOPE", "KEY", "VALUE");
    for (Preference each : answer.as(PreferenceList.class).preferences()) {
      table.add(each.scope(), each.key(), each.value());
    }
    format.print(
        answer.objects("preferences"),
        table,
        "There are no preferences" + (scope == null ? "." : " for " + scope + "."));
  }

  private JsonObject ask(Query query) {
    if (reset) {
      return master.client().post("/v3/preferences/reset", query.addAll("key", words));
    }
    return words.isEmpty()
        ? master.client().get("/v3/preferences", query)
        : master.client().post("/v3/preferences", query.addAll("set", words));
  }
}
