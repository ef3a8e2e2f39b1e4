package io.logloom.cli.reading;

import io.logloom.cli.MasterOptions;
import io.logloom.cli.StandardOutput;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom delete}. */
@Command(
    name = "delete",
    description = "Deletes the events of a scope that have been received so far.")
public final class DeleteCommand implements Runnable {
  @Mixin final MasterOptions master = new MasterOptions();

  @Parameters(paramLabel = "SCOPE", description = "namespace[/application[/program]].")
  String scope = "";

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Only what was received before this: an age such as 3d, or an ISO time.")
  @Nullable String until;

  @Option(names = "--dry-run", description = "Only shows what would be deleted.")
  boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Deletes. It cannot be undone.")
  boolean yes;

  @Override
  public void run() {
    Query query = new Query().add("scope", scope).add("until", until).add("dryRun", dryRun || !yes);
    new StandardOutput()
        .println(
            Amounts.removal(master.client().post("/v3/delete", query))
                + " of "
                + scope
                + ", and any that are not saved yet");
    if (!dryRun && !yes) {
      throw new LogloomException(
          LogloomException.BAD_INPUT, "Nothing was deleted; add --yes to go ahead");
    }
  }
}
