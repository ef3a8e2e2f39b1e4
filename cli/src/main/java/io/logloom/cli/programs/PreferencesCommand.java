package io.logloom.cli.programs;

import io.logloom.cli.common.MasterOptions;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom preferences}. */
@Command(
    name = "preferences",
    description = "Shows, sets or resets the log levels that programs are launched with.")
public final class PreferencesCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();
  @Mixin final ListOptions listing = new ListOptions();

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
    listing.print(
        ask(new Query().add("scope", scope)).objects("preferences"),
        "There are no preferences" + (scope == null ? "." : " for " + scope + "."),
        "scope",
        "key",
        "value");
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
